package dev.inlay.internal.table;

import dev.inlay.error.ConflictException;
import dev.inlay.error.InvalidInputException;
import dev.inlay.error.NotFoundException;
import dev.inlay.internal.catalog.HiveTypes;
import dev.inlay.internal.catalog.TableEntry;
import dev.inlay.internal.catalog.TableFormats;
import dev.inlay.internal.layout.FileWalk;
import dev.inlay.internal.log.Site;
import dev.inlay.internal.schema.Names;
import dev.inlay.internal.serde.RegexFormat;
import dev.inlay.internal.storage.FileEntry;
import dev.inlay.internal.storage.Location;
import dev.inlay.internal.storage.Traffic;
import dev.inlay.internal.survey.CodecNames;
import dev.inlay.schema.Field;
import dev.inlay.schema.Schema;
import dev.inlay.schema.Type;
import dev.inlay.table.TableDefinition;
import java.util.List;
import java.util.Map;

/** Makes a raw table of the lines in text files, cut into columns by a regular expression. */
final class LinesTable {
    private LinesTable() {}

    static TableDefinition define(CatalogLink link, Location folder, String expression, List<String> names) {
        Schema columns = HiveTypes.storable(Schema.of(names.stream()
                .map(name -> new Field(Names.forTable(name), Type.STRING))
                .toList()));
        Map<String, String> parameters = Map.of(RegexFormat.EXPRESSION, expression);
        int groups = new RegexFormat(columns, parameters).groups();
        if (groups != columns.size() || groups == 0) {
            throw new InvalidInputException("The expression has " + groups + " groups, but " + columns.size()
                    + " columns are named. Give one group, in parentheses, for each column.");
        }
        TableEntry table = TableEntry.blank(link.tableName())
                .at(folder)
                .withColumns(HiveTypes.columns(columns), List.of())
                .withSerde(TableFormats.text(RegexFormat.LIBRARY, parameters));
        Site site = link.site(folder, new Traffic());
        List<FileEntry> files = FileWalk.files(site.context(), site.storage(), folder, any -> true);
        if (files.isEmpty()) {
            throw new NotFoundException("There are no files in " + folder + ". Name the folder that holds them.");
        }
        CodecNames.require(site, files);
        new Places(link.store(), link.context()).requireFree(table.name(), folder);
        if (!link.store().createTable(table)) {
            TableEntry existing = link.require();
            if (!existing.folder().equals(folder)
                    || !existing.columns().equals(table.columns())
                    || !existing.serde().equals(table.serde())) {
                throw new ConflictException(
                        "The table " + table.name() + " already exists. Drop it first, or choose another name.");
            }
        }
        return Descriptions.definition(table);
    }
}
