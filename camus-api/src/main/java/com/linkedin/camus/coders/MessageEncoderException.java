package com.linkedin.camus.coders;

/** A record can't be encoded. */
public class MessageEncoderException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public MessageEncoderException(String message) {
        super(message);
    }

    public MessageEncoderException(String message, Exception cause) {
        super(message, cause);
    }

    public MessageEncoderException(Exception cause) {
        super(cause);
    }
}
