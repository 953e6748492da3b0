/** Posts the audit counts of commits. It follows the ledger, and never holds it up. */
@NullMarked
package io.camus.etl.audit;

import org.jspecify.annotations.NullMarked;
