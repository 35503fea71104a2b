package dev.inlay.internal.parquet.read.bytes;

import java.nio.ByteBuffer;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TBaseHelper;
import shaded.parquet.org.apache.thrift.TConfiguration;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TTransport;
import shaded.parquet.org.apache.thrift.transport.TTransportException;

/** Reads Parquet's metadata from memory. No list or string may claim more than the bytes that are left. */
public final class Thrift {
    private Thrift() {}

    /** Fills the structure from the front of the slice, and consumes what it read. */
    public static <T extends TBase<?, ?>> T read(T structure, ByteCursor bytes, String what) {
        if (!readIfWhole(structure, bytes, what)) {
            throw Refusals.damaged(what + " is cut short");
        }
        return structure;
    }

    /** Like {@link #read}, but false if the slice ends first. */
    public static boolean readIfWhole(TBase<?, ?> structure, ByteCursor bytes, String what) {
        int start = bytes.position();
        try {
            structure.read(new Protocol(new Input(bytes)));
            return true;
        } catch (TTransportException endOfInput) {
            return false;
        } catch (TException | RuntimeException | StackOverflowError e) {
            throw UnknownValue.behind(e, structure, new Input(new ByteCursor(bytes.data(), start, bytes.end())))
                    .map(Refusals::unsupported)
                    .orElseGet(() -> Refusals.damaged(what + " cannot be parsed", e));
        }
    }

    /** Copies binary values, such as bounds, because they may outlive a buffer that is used again. */
    private static final class Protocol extends TCompactProtocol {
        Protocol(Input input) {
            super(input);
        }

        @Override
        public ByteBuffer readBinary() throws TException {
            return TBaseHelper.copyBinary(super.readBinary());
        }
    }

    private static final class Input extends TTransport {
        private final ByteCursor bytes;

        Input(ByteCursor bytes) {
            this.bytes = bytes;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws TTransportException {
            checkReadBytesAvailable(length);
            System.arraycopy(bytes.data(), bytes.advance(length), into, offset, length);
            return length;
        }

        @Override
        public void checkReadBytesAvailable(long length) throws TTransportException {
            if (length > bytes.remaining()) {
                throw new TTransportException(TTransportException.END_OF_FILE);
            }
        }

        @Override
        public byte[] getBuffer() {
            return bytes.data();
        }

        @Override
        public int getBufferPosition() {
            return bytes.position();
        }

        @Override
        public int getBytesRemainingInBuffer() {
            return bytes.remaining();
        }

        @Override
        public void consumeBuffer(int length) {
            bytes.advance(length);
        }

        @Override
        public TConfiguration getConfiguration() {
            return TConfiguration.DEFAULT;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void write(byte[] from, int offset, int length) throws TTransportException {
            throw new TTransportException("read-only");
        }

        @Override
        public void open() {}

        @Override
        public void close() {}

        @Override
        public void updateKnownMessageSize(long size) {}

        @Override
        public void resetMessageSizeAndConsumedBytes(long size) {}
    }
}
