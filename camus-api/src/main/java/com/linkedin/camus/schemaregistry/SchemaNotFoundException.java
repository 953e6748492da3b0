package com.linkedin.camus.schemaregistry;

/** The registry answered that it has no such schema. The record is quarantined. */
public class SchemaNotFoundException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SchemaNotFoundException() {}

    public SchemaNotFoundException(String message) {
        super(message);
    }

    public SchemaNotFoundException(String message, Throwable cause) {
        super(message, cause);
    }

    public SchemaNotFoundException(Throwable cause) {
        super(cause);
    }
}
