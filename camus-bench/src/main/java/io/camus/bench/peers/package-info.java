/** What Camus is compared with. Each is a program of its own. */
@NullMarked
package io.camus.bench.peers;

import org.jspecify.annotations.NullMarked;
