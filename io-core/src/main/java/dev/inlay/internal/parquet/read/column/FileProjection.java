package dev.inlay.internal.parquet.read.column;

import dev.inlay.internal.parquet.read.page.LeafChunk;
import dev.inlay.internal.parquet.read.schema.Node;
import dev.inlay.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Some wanted columns, and what a file has for each of them.
 *
 * @param nodes null where the file lacks the column
 */
public record FileProjection(Schema schema, List<@Nullable Node> nodes) {
    public static FileProjection of(Node.Struct root, Schema wanted) {
        List<@Nullable Node> nodes = new ArrayList<>(wanted.size());
        wanted.fields().forEach(field -> nodes.add(root.find(field)));
        return new FileProjection(wanted, nodes);
    }

    /** The chunks that hold these columns in a row group. */
    public List<LeafChunk> chunks(RowGroup group) {
        List<LeafChunk> chunks = new ArrayList<>(nodes.size());
        for (Node node : nodes) {
            if (node != null) {
                node.leaves().forEach(leaf -> chunks.add(LeafChunk.of(group, leaf)));
            }
        }
        return chunks;
    }
}
