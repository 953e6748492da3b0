/** What a load job leaves in its destination, for sweepers and for jobs that come with no ledger. */
@NullMarked
package io.camus.core.note;

import org.jspecify.annotations.NullMarked;
