package dev.inlay.internal.json;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.inlay.error.InvalidInputException;
import dev.inlay.internal.batch.Casts;
import dev.inlay.internal.batch.ColumnBuilder;
import dev.inlay.internal.batch.StructBuilder;
import dev.inlay.internal.batch.ValueText;
import dev.inlay.internal.schema.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** Reads objects into a struct. Fields that an object lacks are null. */
final class ObjectDecoder implements JsonDecoder {
    private final JsonDecoder[] fields;
    private final ToIntFunction<String> positions;

    /** Objects mostly repeat the first one's keys in its order, and comparing bytes is quicker than looking them up. */
    private final List<Member> usual = new ArrayList<>();

    /** {@code positions} gives the field for a key, or -1 for a key to skip. */
    ObjectDecoder(List<JsonDecoder> fields, ToIntFunction<String> positions) {
        this.fields = fields.toArray(JsonDecoder[]::new);
        this.positions = positions;
    }

    @Override
    public void readPresent(JsonCursor json, ColumnBuilder into) {
        json.expect(JsonToken.START_OBJECT, "struct");
        StructBuilder struct = (StructBuilder) into;
        int missing = fields.length;
        for (int index = 0; ; index++) {
            Member expected = index < usual.size() ? usual.get(index) : null;
            String key = expected == null ? json.nextKey() : json.nextKey(expected.key());
            if (key == null) {
                break;
            }
            int position = expected != null && key.equals(expected.key().getValue())
                    ? expected.position()
                    : positions.applyAsInt(key);
            if (expected == null && index < Limits.COLUMNS) {
                usual.add(new Member(new SerializedString(key), position));
            }
            if (position < 0) {
                json.skip();
            } else {
                read(json, key, position, struct);
                missing--;
            }
        }
        for (int position = 0; missing > 0; position++) {
            if (struct.field(position).size() == struct.size()) {
                struct.field(position).addNull();
                missing--;
            }
        }
        struct.endRow();
    }

    static InvalidInputException repeated(String key) {
        return new InvalidInputException(
                "An object has two values for the key " + ValueText.describe(key) + ". Remove or rename one.");
    }

    private void read(JsonCursor json, String key, int position, StructBuilder struct) {
        ColumnBuilder field = struct.field(position);
        if (field.size() > struct.size()) {
            throw repeated(key);
        }
        try {
            fields[position].read(json, field);
        } catch (InvalidInputException e) {
            throw Casts.inColumn(key, e);
        }
    }

    private record Member(SerializedString key, int position) {}
}
