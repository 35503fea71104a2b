package dev.inlay.internal.parquet.write;

import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;

import dev.inlay.error.InvalidInputException;
import dev.inlay.internal.format.StoredField;
import dev.inlay.schema.Schema;
import dev.inlay.schema.Type;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.SchemaElement;

/** A schema as a footer lists it, and its leaves in the order of their chunks. */
final class FileSchema {
    private final List<SchemaElement> elements = new ArrayList<>();
    private final List<LeafColumn> leaves = new ArrayList<>();

    FileSchema(Schema schema, List<StoredField> stored) {
        if (schema.isEmpty()) {
            throw new InvalidInputException(
                    "A Parquet file needs at least one column that is not a partition column. Add one.");
        }
        elements.add(new SchemaElement("schema").setNum_children(schema.size()));
        addFields(schema, stored, new Place(List.of(), List.of(), List.of(), 0, 0));
    }

    List<SchemaElement> elements() {
        return elements;
    }

    List<LeafColumn> leaves() {
        return leaves;
    }

    private void addFields(Schema fields, List<StoredField> stored, Place parent) {
        for (int position = 0; position < fields.size(); position++) {
            add(
                    fields.field(position).name(),
                    fields.field(position).type(),
                    at(stored, position, OPTIONAL),
                    parent,
                    position);
        }
    }

    private static StoredField at(List<StoredField> stored, int position, FieldRepetitionType usual) {
        return stored.isEmpty()
                ? new StoredField(new SchemaElement().setRepetition_type(usual), null, false, false, List.of())
                : stored.get(position);
    }

    private void add(String name, Type type, StoredField stored, Place parent, int position) {
        SchemaElement element = stored.element().deepCopy().setName(name);
        elements.add(element);
        Place place = parent.child(name, position, element.repetition_type);
        if (type instanceof Type.Array array) {
            element.setNum_children(1)
                    .setConverted_type(ConvertedType.LIST)
                    .setLogicalType(LogicalType.LIST(new ListType()));
            add("element", array.element(), at(stored.children(), 0, OPTIONAL), addRepeated("list", 1, place), 0);
        } else if (type instanceof Type.Map map) {
            element.setNum_children(1)
                    .setConverted_type(ConvertedType.MAP)
                    .setLogicalType(LogicalType.MAP(new MapType()));
            Place entries = addRepeated("key_value", 2, place);
            add("key", map.key(), at(stored.children(), 0, REQUIRED), entries, 0);
            add("value", map.value(), at(stored.children(), 1, OPTIONAL), entries, 1);
        } else if (type instanceof Type.Struct struct) {
            if (struct.schema().isEmpty()) {
                throw new InvalidInputException("The column '" + String.join(".", place.path)
                        + "' is a struct without fields, which Parquet cannot hold. Give it a field, or leave it out.");
            }
            element.setNum_children(struct.schema().size());
            addFields(struct.schema(), stored.children(), place);
        } else {
            if (!element.isSetType()) {
                TypeAnnotations.describe(type, element);
            }
            leaves.add(new LeafColumn(
                    place.path,
                    place.route,
                    place.optional,
                    type,
                    element,
                    stored,
                    place.definition,
                    place.repetition,
                    false));
        }
    }

    private Place addRepeated(String name, int children, Place parent) {
        elements.add(new SchemaElement(name).setRepetition_type(REPEATED).setNum_children(children));
        return new Place(
                plus(parent.path, name), parent.route, parent.optional, parent.definition + 1, parent.repetition + 1);
    }

    private static <T> List<T> plus(List<T> list, T last) {
        List<T> longer = new ArrayList<>(list);
        longer.add(last);
        return longer;
    }

    private record Place(
            List<String> path, List<Integer> route, List<Boolean> optional, int definition, int repetition) {
        Place child(String name, int position, FieldRepetitionType kind) {
            return new Place(
                    plus(path, name),
                    plus(route, position),
                    plus(optional, kind == OPTIONAL),
                    definition + (kind == OPTIONAL ? 1 : 0),
                    repetition);
        }
    }
}
