package io.camus.etl.task.transform;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.Message;
import io.camus.api.Converter;
import io.camus.core.settings.SettingType;
import io.camus.formats.edit.AvroFieldEdit;
import io.camus.formats.edit.FieldEdit;
import io.camus.formats.edit.JsonFieldEditor;
import io.camus.formats.field.FieldPath;
import io.camus.formats.schema.SchemaCache;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;

/** Keeps, drops or hashes fields. */
final class FieldEditor implements Converter, FieldBoundConverter {
    private static final String HMAC = "HmacSHA256";

    private final List<String> paths;
    private final FieldEdit edit;
    private final Function<Schema, AvroFieldEdit> edits;

    private FieldEditor(StepOptions options, FieldEdit.Action action, UnaryOperator<String> replacement) {
        paths = options.paths("fields");
        FieldEdit own = new FieldEdit(action, FieldPath.of(paths), replacement);
        edit = own;
        edits = SchemaCache.remembering(schema -> new AvroFieldEdit(schema, own));
    }

    static FieldEditor keeping(StepOptions options) {
        return new FieldEditor(options, FieldEdit.Action.KEEP, text -> text);
    }

    static FieldEditor dropping(StepOptions options) {
        return new FieldEditor(options, FieldEdit.Action.DROP, text -> text);
    }

    static FieldEditor hashing(StepOptions options) {
        Optional<String> secret = options.optional("secret", SettingType.SECRET);
        if (options.optional("keyed", SettingType.BOOLEAN).orElse(true) != secret.isPresent()) {
            throw options.refusal(
                    "a hash needs either a secret or keyed=false. Without a secret, anyone can find a value by trying the likely ones");
        }
        try {
            UnaryOperator<byte[]> hash =
                    secret.isPresent() ? keyed(secret.get())::doFinal : MessageDigest.getInstance("SHA-256")::digest;
            // Empty text, like null, says that there is no value. Its hash would pass for one.
            return new FieldEditor(
                    options,
                    FieldEdit.Action.REPLACE,
                    text -> text.isEmpty() ? text : HexFormat.of().formatHex(hash.apply(text.getBytes(UTF_8))));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This Java has no SHA-256", e);
        }
    }

    private static Mac keyed(String secret) throws GeneralSecurityException {
        Mac mac = Mac.getInstance(HMAC);
        mac.init(new SecretKeySpec(secret.getBytes(UTF_8), HMAC));
        return mac;
    }

    @Override
    public List<String> paths() {
        return paths;
    }

    @Override
    public List<CamusWrapper<?>> convert(CamusWrapper<?> record, Message source) {
        return List.of(CamusWrapper.derive(
                record,
                record.getRecord() instanceof IndexedRecord avro
                        ? edits.apply(avro.getSchema()).apply(avro)
                        : JsonFieldEditor.edited(record.getRecord(), edit)));
    }
}
