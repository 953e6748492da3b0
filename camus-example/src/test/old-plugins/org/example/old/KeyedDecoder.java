package org.example.old;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.Message;
import com.linkedin.camus.coders.MessageDecoder;
import com.linkedin.camus.coders.MessageDecoderException;
import java.io.IOException;

/** A decoder of whole messages, whose wrapper works out the time. */
public class KeyedDecoder extends MessageDecoder<Message, String> {
    @Override
    public CamusWrapper<String> decode(Message message) {
        try {
            message.validate();
            final String[] words = new String(message.getPayload(), "UTF-8").split(" ");
            String origin = message.getTopic() + "/" + message.getPartition() + "@" + message.getOffset();
            return new CamusWrapper<String>(origin + " " + new String(message.getKey(), "UTF-8") + " " + words[1]) {
                @Override
                public long getTimestamp() {
                    return Long.parseLong(words[0]);
                }
            };
        } catch (IOException e) {
            throw new MessageDecoderException(e);
        }
    }
}
