package io.camus.formats.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import java.util.HashSet;
import java.util.Set;

/**
 * Finds the messages of a file with no package that an Avro header could not refer to. A nested message has its parent's name
 * as its namespace, and within a namespace Avro has no way to name a type that has none.
 */
final class UnreachableMessages {
    private final Set<Descriptor> found = new HashSet<>();
    private final Set<Descriptor> defined = new HashSet<>();

    private UnreachableMessages() {}

    /** Those that need a namespace in the schema of a message. */
    static Set<Descriptor> in(Descriptor root) {
        UnreachableMessages search = new UnreachableMessages();
        // From a message that has been given a namespace, others may be out of reach in turn.
        for (int before = -1; before < search.found.size(); ) {
            before = search.found.size();
            search.defined.clear();
            search.defined.add(root);
            search.define(root);
        }
        return search.found;
    }

    /** A header defines a type where it first occurs, and refers to it by name from then on. */
    private void define(Descriptor message) {
        for (FieldDescriptor field : ProtoValueKind.fields(message)) {
            FieldDescriptor value = ProtoValueKind.valueField(field);
            if (ProtoValueKind.of(value) == ProtoValueKind.RECORD) {
                Descriptor type = value.getMessageType();
                if (defined.add(type)) {
                    define(type);
                } else if (hasNamespace(message) && !hasNamespace(type)) {
                    found.add(type);
                }
            }
        }
    }

    private boolean hasNamespace(Descriptor message) {
        return message.getFullName().contains(".") || found.contains(message);
    }
}
