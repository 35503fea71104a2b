package dev.inlay.internal.parquet.read.schema;

import dev.inlay.internal.model.schema.Untyped;
import dev.inlay.schema.Type;
import java.util.List;
import org.apache.parquet.format.SchemaElement;

/**
 * A column as Parquet stores it: one chunk in each row group.
 *
 * @param index its position among the chunks
 */
public record Leaf(int index, Origin origin, Levels levels, Producer producer, Mapping mapping) implements Node {
    @Override
    public Type type() {
        return mapping.type();
    }

    @Override
    public List<Node> children() {
        return List.of();
    }

    @Override
    public List<Leaf> leaves() {
        return List.of(this);
    }

    @Override
    public Leaf project(Type wanted) {
        return wanted.equals(type())
                ? this
                : new Leaf(index, origin, levels, producer, Mappings.of(origin, producer, wanted));
    }

    /** Read with {@link Conversion#KEEP_LENGTHS}. */
    public Leaf keepingLengths() {
        return new Leaf(
                index, origin, levels, producer, new Mapping(type(), Conversion.KEEP_LENGTHS, 0, mapping.order()));
    }

    public SchemaElement element() {
        return origin.element();
    }

    /** Its type, or {@link Untyped} for the null type. */
    public Type openType() {
        return mapping.equals(Mappings.NULLS) ? Untyped.TYPE : type();
    }

    public org.apache.parquet.format.Type physical() {
        return element().type;
    }

    /** The bytes of one value in the file, or 0 if each is preceded by its length. */
    public int storedWidth() {
        return Mappings.width(element());
    }
}
