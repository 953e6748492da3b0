package io.camus.etl.avro;

import org.apache.avro.Schema;

/** The type of a string that holds a JSON value of any kind, as text. */
public final class JsonText {
    public static final String MARK = "camus.json.text";

    private JsonText() {}

    public static Schema schema() {
        Schema text = Schema.create(Schema.Type.STRING);
        text.addProp(MARK, "true");
        return text;
    }
}
