package io.camus.etl.task.transform;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.Message;
import com.linkedin.camus.coders.MessageDecoder;
import com.linkedin.camus.schemaregistry.SchemaNotFoundException;
import io.camus.api.ReadsTombstones;
import io.camus.core.Causes;
import io.camus.etl.quarantine.Rejection;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;

/** Calls a decoder with what it takes, the payload or the whole message, and sorts its failures. */
public final class DecoderInvoker {
    private final MessageDecoder<?, ?> decoder;
    private final MethodHandle decode;
    private final boolean takesMessage;

    public DecoderInvoker(MessageDecoder<?, ?> decoder) throws ReflectiveOperationException {
        this.decoder = decoder;
        Method method = decodeMethod(decoder.getClass());
        Class<?> parameter = method.getParameterTypes()[0];
        this.takesMessage =
                Message.class == (parameter == Object.class ? typeArgument(decoder.getClass(), 0) : parameter);
        method.setAccessible(true);
        this.decode = MethodHandles.lookup()
                .unreflect(method)
                .bindTo(decoder)
                .asType(MethodType.methodType(CamusWrapper.class, Object.class));
    }

    /**
     * The method that the most derived class declares. The type argument can't tell: a subclass of a built-in may
     * have been compiled when that took the other type.
     */
    private static Method decodeMethod(Class<?> decoder) throws NoSuchMethodException {
        for (Class<?> type = decoder; type != null; type = type.getSuperclass()) {
            for (Class<?> parameter : List.of(Message.class, byte[].class, Object.class)) {
                for (Method method : type.getDeclaredMethods()) {
                    if (method.getName().equals("decode")
                            && !method.isBridge()
                            && java.lang.reflect.Modifier.isPublic(method.getModifiers())
                            && Arrays.equals(method.getParameterTypes(), new Class<?>[] {parameter})) {
                        return method;
                    }
                }
            }
        }
        throw new NoSuchMethodException(decoder.getName() + ".decode");
    }

    /** What a decoder class binds to {@code M} (0) or {@code R} (1); {@code Object} if it leaves that open. */
    public static Class<?> typeArgument(Class<?> decoder, int index) {
        TypeFactory types = TypeFactory.defaultInstance();
        JavaType[] arguments = types.findTypeParameters(types.constructType(decoder), MessageDecoder.class);
        return arguments.length > index ? arguments[index].getRawClass() : Object.class;
    }

    public boolean readsTombstones() {
        return takesMessage && decoder instanceof ReadsTombstones;
    }

    public CamusWrapper<?> decode(Message message) throws BadRecordException {
        CamusWrapper<?> decoded;
        try {
            decoded = (CamusWrapper<?>) decode.invokeExact(takesMessage ? message : (Object) message.getPayload());
        } catch (Throwable e) {
            // Errors too: a record can exhaust the stack, or claim a length that exhausts the heap.
            TopicHeldException.throwIfOutage(decoder, e);
            if (e instanceof OutOfMemoryError
                    && decoder.getClass()
                            .getPackageName()
                            .matches("(com\\.linkedin|io\\.confluent)\\.camus\\.etl\\.kafka\\.coders")) {
                // The built-in decoders trust no length, so the heap is too small for the job, not for this record.
                throw new TopicHeldException(
                        "the task ran out of memory. Raise -Xmx in CAMUS_OPTS or, on YARN, in mapreduce.map.java.opts",
                        e);
            }
            boolean unknownSchema = Causes.chain(e).stream().anyMatch(SchemaNotFoundException.class::isInstance);
            throw new BadRecordException(
                    unknownSchema ? Rejection.Reason.UNKNOWN_SCHEMA : Rejection.Reason.UNDECODABLE, Causes.describe(e));
        }
        if (decoded == null) {
            throw new BadRecordException(Rejection.Reason.UNDECODABLE, "the decoder returned null");
        }
        return decoded;
    }
}
