package io.camus.formats.wire;

import com.linkedin.camus.coders.CamusWrapper;
import com.linkedin.camus.coders.MessageDecoderException;
import io.camus.formats.record.InspectedRecord;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;

/** Reads the records of a schema whose rules have producers encrypt them. It has no key, so it only says so. */
record EncryptedWireReader(WireReader plain) implements WireReader {
    @Override
    public CamusWrapper<GenericData.Record> read(byte[] prefix, int idEnd, byte[] payload) {
        try {
            return InspectedRecord.remark(plain.read(prefix, idEnd, payload), InspectedRecord.Remark.ENCRYPTED);
        } catch (MessageDecoderException e) {
            throw new MessageDecoderException("the registry's rules encrypt this record, which Camus can't undo", e);
        }
    }

    @Override
    public List<Schema> schemas() {
        return plain.schemas();
    }

    @Override
    public long heapBytes() {
        return plain.heapBytes();
    }
}
