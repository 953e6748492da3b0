/** What loads, reloads, sweeps and cleans leave in a destination, for commands that have neither their ledger nor their settings. */
@NullMarked
package io.camus.core.note;

import org.jspecify.annotations.NullMarked;
