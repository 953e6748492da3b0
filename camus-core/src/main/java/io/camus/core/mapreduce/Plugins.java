package io.camus.core.mapreduce;

import io.camus.core.CamusException;
import io.camus.core.Causes;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;

/** Builds the plugins that settings name. A class that can't be used is the configuration's fault. */
public final class Plugins {
    private Plugins() {}

    public static <T> Class<? extends T> load(String key, String name, Class<T> kind, Configuration conf) {
        String setting = key + "=" + name;
        try {
            Class<?> found = Class.forName(name, false, conf.getClassLoader());
            if (!kind.isAssignableFrom(found)) {
                throw CamusException.usage(
                        setting + " is not a " + kind.getName() + ". A plugin's jar belongs in -libjars or "
                                + PluginJars.CLASSPATH_DIRECTORY.key() + ", not on Hadoop's own class path.");
            }
            return found.asSubclass(kind);
        } catch (ClassNotFoundException e) {
            throw CamusException.usage(
                    setting + ": there is no such class. Check the name, and pass its jar by -libjars, "
                            + PluginJars.LOCAL_DIRECTORY.key() + " or "
                            + PluginJars.CLASSPATH_DIRECTORY.key() + ".");
        } catch (LinkageError e) {
            throw CamusException.usage(setting + " can't be loaded: " + Causes.describe(e)
                    + ". Pass its jar, and those it needs, by -libjars.");
        }
    }

    /** Calls the constructor that takes nothing. */
    public static <T> T create(Class<T> type) {
        return create(type, new Class<?>[0]);
    }

    /** Calls the constructor that takes {@code argument} or, if there is none, the one that takes nothing. */
    public static <T, A> T create(Class<T> type, Class<A> parameter, A argument) {
        boolean takesIt = Arrays.stream(type.getDeclaredConstructors())
                .anyMatch(constructor -> Arrays.equals(constructor.getParameterTypes(), new Class<?>[] {parameter}));
        return takesIt ? create(type, new Class<?>[] {parameter}, argument) : create(type);
    }

    private static <T> T create(Class<T> type, Class<?>[] parameters, Object... arguments) {
        try {
            var constructor = type.getDeclaredConstructor(parameters);
            constructor.setAccessible(true);
            return constructor.newInstance(arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof CamusException cause
                    ? cause
                    : new IllegalStateException("The constructor of " + type.getName() + " failed", e.getCause());
        } catch (ReflectiveOperationException e) {
            throw CamusException.usage(type.getName()
                    + " can't be built: it must be a concrete class with a constructor that takes no arguments.");
        }
    }

    /** The whole configuration, in the form that decoders and allocators take it. */
    public static Properties properties(Configuration conf) {
        Properties properties = new Properties();
        conf.getPropsWithPrefix("").forEach(properties::setProperty);
        // Hadoop keeps an old name's value under the new name only.
        for (String key : List.of("mapred.output.compress", "mapred.map.tasks")) {
            Optional.ofNullable(conf.get(key)).ifPresent(value -> properties.setProperty(key, value));
        }
        return properties;
    }
}
