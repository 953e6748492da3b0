/** The few file operations that the commit protocol rests on, with the same meaning on HDFS and local disk. */
@NullMarked
package io.camus.core.storage;

import org.jspecify.annotations.NullMarked;
