package com.linkedin.camus.schemaregistry;

/** The registry could not be asked. The topic is held, and nothing is quarantined. */
public class SchemaRegistryException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public SchemaRegistryException() {}

    public SchemaRegistryException(String message) {
        super(message);
    }

    public SchemaRegistryException(String message, Throwable cause) {
        super(message, cause);
    }

    public SchemaRegistryException(Throwable cause) {
        super(cause);
    }
}
