package dev.inlay.internal.glue;

import static java.util.Objects.requireNonNull;

import dev.inlay.filter.Filter;
import dev.inlay.internal.catalog.HiveTypes;
import dev.inlay.internal.catalog.PaddedFilter;
import dev.inlay.internal.catalog.PartitionEntry;
import dev.inlay.internal.catalog.Serde;
import dev.inlay.internal.catalog.TableEntry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import software.amazon.awssdk.services.glue.model.Partition;
import software.amazon.awssdk.services.glue.model.PartitionInput;
import software.amazon.awssdk.services.glue.model.StorageDescriptor;

/** One table's partitions. Each change reads first, so that it writes only what differs and loses no field. */
record GluePartitions(TableEntry table, PartitionCalls calls) {
    List<PartitionEntry> list(Filter hint) {
        Optional<String> expression = hint.equals(Filter.all())
                ? Optional.empty()
                : GlueExpression.of(PaddedFilter.of(hint, table), HiveTypes.shape(table));
        return entries(expression.flatMap(calls::matching).orElseGet(() -> calls.all(false)));
    }

    List<PartitionEntry> find(List<List<String>> values) {
        return entries(calls.get(values));
    }

    void put(List<PartitionEntry> partitions) {
        Map<List<String>, PartitionEntry> wanted = byValues(partitions);
        List<Partition> existing = new ArrayList<>(calls.get(List.copyOf(wanted.keySet())));
        Map<List<String>, PartitionEntry> absent = new LinkedHashMap<>(wanted);
        existing.forEach(partition -> absent.remove(partition.values()));
        List<List<String>> createdMeanwhile = calls.create(absent.values().stream()
                .map(partition -> GlueModel.newPartition(table, partition))
                .toList());
        existing.addAll(calls.get(createdMeanwhile));
        change(
                existing,
                (values, old) -> GlueModel.at(
                        GlueModel.withFormat(old, table, Serde::readsLike),
                        requireNonNull(wanted.get(values)).location()));
    }

    void move(List<PartitionEntry> partitions) {
        Map<List<String>, PartitionEntry> wanted = byValues(partitions);
        change(
                calls.get(List.copyOf(wanted.keySet())),
                (values, old) ->
                        GlueModel.at(old, requireNonNull(wanted.get(values)).location()));
    }

    void align() {
        change(calls.all(true), (values, old) -> GlueModel.aligned(old, table));
    }

    void drop(List<List<String>> values) {
        calls.delete(values);
    }

    private void change(
            List<Partition> partitions, BiFunction<List<String>, StorageDescriptor, StorageDescriptor> change) {
        List<PartitionInput> changed = new ArrayList<>();
        for (Partition partition : partitions) {
            StorageDescriptor before = GlueModel.descriptor(partition.storageDescriptor());
            StorageDescriptor after = change.apply(partition.values(), before);
            if (!after.equals(before)) {
                changed.add(GlueModel.partitionInput(partition, after));
            }
        }
        calls.update(changed);
    }

    private List<PartitionEntry> entries(List<Partition> partitions) {
        return partitions.stream()
                .map(partition -> GlueModel.partition(table, partition))
                .toList();
    }

    private static Map<List<String>, PartitionEntry> byValues(List<PartitionEntry> partitions) {
        Map<List<String>, PartitionEntry> byValues = new LinkedHashMap<>();
        partitions.forEach(partition -> byValues.put(partition.values(), partition));
        return byValues;
    }
}
