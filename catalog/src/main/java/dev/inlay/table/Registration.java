package dev.inlay.table;

import dev.inlay.schema.Schema;

/** The making of a table from existing files, as an immutable value. No data file is changed. */
public interface Registration {
    /** Declares the types of some or all columns and partition keys. */
    Registration schema(Schema types);

    /**
     * Takes the files as lines of text, to convert from. Each group of the regular expression is a string column, and a
     * line that does not match is a row of nulls.
     */
    Registration lines(String expression, String... columns);

    /** Reports the table that would be made, but changes nothing. */
    Registration dryRun();

    /** Creates the table and its partitions. Repeating it for the same location adds what is new. */
    RegistrationResult run();
}
