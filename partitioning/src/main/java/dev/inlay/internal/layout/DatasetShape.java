package dev.inlay.internal.layout;

import dev.inlay.schema.Schema;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The columns of a whole dataset or table.
 *
 * @param columns what the files hold, without the partition keys
 * @param keys the partition keys, outermost first
 */
public record DatasetShape(Schema columns, Schema keys) {
    private static final String COLUMNS = "inlay.columns";
    private static final String KEYS = "inlay.partition.keys";

    /** The shape that a file's footer records, if Inlay wrote it. */
    public static Optional<DatasetShape> fromMetadata(Map<String, String> metadata) {
        String columns = metadata.get(COLUMNS);
        String keys = metadata.get(KEYS);
        return columns == null || keys == null
                ? Optional.empty()
                : Optional.of(new DatasetShape(Schema.parse(columns), Schema.parse(keys)));
    }

    public Map<String, String> toMetadata() {
        return new TreeMap<>(Map.of(COLUMNS, columns.toString(), KEYS, keys.toString()));
    }

    /** The columns as a scan returns them: keys last. */
    public Schema all() {
        return columns.plus(keys);
    }
}
