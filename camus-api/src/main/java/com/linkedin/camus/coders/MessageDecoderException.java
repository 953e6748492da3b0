package com.linkedin.camus.coders;

/** A record can't be decoded. It is quarantined with this message. */
public class MessageDecoderException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public MessageDecoderException(String message) {
        super(message);
    }

    public MessageDecoderException(String message, Exception cause) {
        super(message, cause);
    }

    public MessageDecoderException(Exception cause) {
        super(cause);
    }
}
