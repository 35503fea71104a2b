package dev.inlay.testing;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.*;
import software.amazon.awssdk.services.glue.model.InvalidInputException;

/**
 * Holds a lenient Glue, in memory or moto's, to AWS's contract: batch sizes, lengths, paging with empty pages, segments,
 * versions and lower-casing. It counts calls, and can be made as awkward as AWS is allowed to be.
 */
public final class StrictGlue implements GlueClient {
    private static final Pattern WRITES = Pattern.compile("(Batch)?(Create|Update|Delete).*");

    private final GlueClient lenient;
    private final List<GlueRequest> requests = Collections.synchronizedList(new ArrayList<>());
    private final Map<String, Integer> versions = new HashMap<>();
    private final Map<String, List<?>> unread = new ConcurrentHashMap<>();
    private final Map<String, Runnable> before = new ConcurrentHashMap<>();
    private final Map<String, Runnable> after = new ConcurrentHashMap<>();
    private final Set<String> denied = ConcurrentHashMap.newKeySet();
    private final Map<String, AtomicInteger> turns = new ConcurrentHashMap<>();
    private volatile boolean awkward;
    private volatile List<String> indexed = List.of();

    public StrictGlue(GlueClient lenient) {
        this.lenient = lenient;
    }

    public static StrictGlue inMemory() {
        return new StrictGlue(new MemoryGlue());
    }

    /** Before the second tier's moto. */
    public static StrictGlue beforeMoto() {
        return beforeMoto(Map.of());
    }

    /** Before an empty catalog in moto, which keeps one for each account. Trino does not see it. */
    public static StrictGlue beforeEmptyMoto() {
        String account = Long.toString(ThreadLocalRandom.current().nextLong(200_000_000_000L, 999_999_999_999L));
        return beforeMoto(Map.of("x-moto-account-id", List.of(account)));
    }

    private static StrictGlue beforeMoto(Map<String, List<String>> headers) {
        return new StrictGlue(GlueClient.builder()
                .overrideConfiguration(client -> client.headers(headers))
                .endpointOverride(Servers.glue())
                .region(software.amazon.awssdk.regions.Region.of(Servers.REGION))
                .credentialsProvider(Servers.settings().aws().credentials().orElseThrow())
                .build());
    }

    /** From now on partitions come two to a page, some calls are throttled, and some items fail or go unprocessed. */
    public StrictGlue awkward() {
        awkward = true;
        return this;
    }

    /** From now on every table has a partition index on these keys, whose values must then fit their types. */
    public void index(String... keys) {
        indexed = List.of(keys);
    }

    /** Runs once, when the next such call, say {@code UpdateTable}, has arrived. It may throw. */
    public void beforeNext(String operation, Runnable action) {
        before.put(operation, action);
    }

    /** Runs once, when the next such call has taken effect. It may throw, as when a response is lost. */
    public void afterNext(String operation, Runnable action) {
        after.put(operation, action);
    }

    /** Refuses these operations, and no others, as IAM would. */
    public void deny(Collection<String> operations) {
        denied.clear();
        denied.addAll(operations);
    }

    /** The requests since this or {@link #takeCalls} was last called. */
    public List<GlueRequest> takeRequests() {
        synchronized (requests) {
            List<GlueRequest> taken = List.copyOf(requests);
            requests.clear();
            return taken;
        }
    }

    /** The names of those requests. */
    public List<String> takeCalls() {
        return takeRequests().stream().map(StrictGlue::operation).toList();
    }

    public static boolean isWrite(String operation) {
        return WRITES.matcher(operation).matches();
    }

    @Override
    public CreateDatabaseResponse createDatabase(CreateDatabaseRequest request) {
        return serve(
                request,
                () -> lenient.createDatabase(request.toBuilder()
                        .databaseInput(request.databaseInput()
                                .copy(input ->
                                        input.name(lower(request.databaseInput().name()))))
                        .build()));
    }

    @Override
    public GetDatabasesResponse getDatabases(GetDatabasesRequest request) {
        return serve(request, () -> {
            Page<Database> page = page(
                    request.nextToken(),
                    100,
                    () -> lenient.getDatabases(request).databaseList());
            return GetDatabasesResponse.builder()
                    .databaseList(page.items)
                    .nextToken(page.token)
                    .build();
        });
    }

    @Override
    public GetTablesResponse getTables(GetTablesRequest request) {
        return serve(request, () -> {
            Page<Table> page = page(
                    request.nextToken(),
                    awkward ? 2 : 100,
                    () -> lenient.getTables(request).tableList());
            return GetTablesResponse.builder()
                    .tableList(page.items)
                    .nextToken(page.token)
                    .build();
        });
    }

    @Override
    public GetTableResponse getTable(GetTableRequest request) {
        return serve(request, () -> {
            synchronized (versions) {
                Table table = lenient.getTable(each ->
                                each.databaseName(lower(request.databaseName())).name(lower(request.name())))
                        .table();
                String version = versions.getOrDefault(key(request.databaseName(), request.name()), 0)
                        .toString();
                return GetTableResponse.builder()
                        .table(table.copy(each -> each.versionId(version)))
                        .build();
            }
        });
    }

    @Override
    public CreateTableResponse createTable(CreateTableRequest request) {
        return serve(
                request,
                () -> lenient.createTable(each ->
                        each.databaseName(lower(request.databaseName())).tableInput(checked(request.tableInput()))));
    }

    @Override
    public UpdateTableResponse updateTable(UpdateTableRequest request) {
        return serve(request, () -> {
            synchronized (versions) {
                String key = key(request.databaseName(), request.tableInput().name());
                if (request.versionId() != null
                        && !request.versionId()
                                .equals(versions.getOrDefault(key, 0).toString())) {
                    throw MemoryGlue.error(
                            ConcurrentModificationException.builder(), "ConcurrentModificationException");
                }
                versions.merge(key, 1, Integer::sum);
                return lenient.updateTable(each ->
                        each.databaseName(lower(request.databaseName())).tableInput(checked(request.tableInput())));
            }
        });
    }

    @Override
    public DeleteTableResponse deleteTable(DeleteTableRequest request) {
        return serve(request, () -> lenient.deleteTable(request));
    }

    @Override
    public GetPartitionsResponse getPartitions(GetPartitionsRequest request) {
        return serve(request, () -> {
            int size = Objects.requireNonNullElse(request.maxResults(), 1_000);
            Segment segment = Objects.requireNonNullElse(
                    request.segment(),
                    Segment.builder().segmentNumber(0).totalSegments(1).build());
            require(size <= 1_000
                    && segment.totalSegments() <= 10
                    && segment.segmentNumber() < segment.totalSegments());
            require(request.expression() == null || request.expression().length() <= 2_048);
            Page<Partition> page = page(
                    request.nextToken(),
                    awkward ? 2 : size,
                    () -> lenient
                            .getPartitions(request.copy(each -> each.segment((Segment) null)
                                    .maxResults(null)
                                    .excludeColumnSchema(null)))
                            .partitions()
                            .stream()
                            .filter(each -> Math.floorMod(each.values().hashCode(), segment.totalSegments())
                                    == segment.segmentNumber())
                            .map(each ->
                                    Boolean.TRUE.equals(request.excludeColumnSchema()) ? withoutColumns(each) : each)
                            .toList());
            return GetPartitionsResponse.builder()
                    .partitions(page.items)
                    .nextToken(page.token)
                    .build();
        });
    }

    @Override
    public GetPartitionIndexesResponse getPartitionIndexes(GetPartitionIndexesRequest request) {
        return serve(
                request,
                () -> GetPartitionIndexesResponse.builder()
                        .partitionIndexDescriptorList(indexed.stream()
                                .map(key -> PartitionIndexDescriptor.builder()
                                        .indexName(key)
                                        .indexStatus("ACTIVE")
                                        .keys(KeySchemaElement.builder()
                                                .name(key)
                                                .build())
                                        .build())
                                .toList())
                        .build());
    }

    @Override
    public BatchGetPartitionResponse batchGetPartition(BatchGetPartitionRequest request) {
        return serve(request, () -> {
            List<PartitionValueList> keys = request.partitionsToGet();
            require(Set.copyOf(keys).size() == keys.size());
            keys.forEach(key -> check(key.values()));
            int done = done(keys, 1_000);
            return BatchGetPartitionResponse.builder()
                    .partitions(
                            done == 0
                                    ? List.of()
                                    : lenient.batchGetPartition(
                                                    request.copy(each -> each.partitionsToGet(keys.subList(0, done))))
                                            .partitions())
                    .unprocessedKeys(keys.subList(done, keys.size()))
                    .build();
        });
    }

    @Override
    public BatchCreatePartitionResponse batchCreatePartition(BatchCreatePartitionRequest request) {
        return serve(request, () -> {
            List<Column> keys = lenient.getTable(
                            each -> each.databaseName(request.databaseName()).name(request.tableName()))
                    .table()
                    .partitionKeys();
            request.partitionInputList().forEach(input -> {
                require(input.values().size() == keys.size());
                for (int key = 0; key < keys.size(); key++) {
                    String pattern = keys.get(key).type().endsWith("int") ? "-?\\d+" : "[^\\x00-\\x02]+";
                    require(!indexed.contains(keys.get(key).name())
                            || input.values().get(key).matches(pattern));
                }
                check(input.values());
                check(input.storageDescriptor());
            });
            return BatchCreatePartitionResponse.builder()
                    .errors(write(
                            request.partitionInputList(),
                            100,
                            item -> MemoryGlue.itemError(item.values(), "InternalServiceException"),
                            items -> lenient.batchCreatePartition(request.copy(each -> each.partitionInputList(items)))
                                    .errors()))
                    .build();
        });
    }

    @Override
    public BatchUpdatePartitionResponse batchUpdatePartition(BatchUpdatePartitionRequest request) {
        return serve(request, () -> {
            request.entries().forEach(entry -> {
                require(entry.partitionValueList().equals(entry.partitionInput().values()));
                check(entry.partitionInput().storageDescriptor());
            });
            return BatchUpdatePartitionResponse.builder()
                    .errors(write(
                            request.entries(),
                            100,
                            item -> MemoryGlue.updateError(item.partitionValueList(), "OperationTimeoutException"),
                            items -> lenient.batchUpdatePartition(request.copy(each -> each.entries(items)))
                                    .errors()))
                    .build();
        });
    }

    @Override
    public BatchDeletePartitionResponse batchDeletePartition(BatchDeletePartitionRequest request) {
        return serve(
                request,
                () -> BatchDeletePartitionResponse.builder()
                        .errors(write(
                                request.partitionsToDelete(),
                                25,
                                item -> MemoryGlue.itemError(item.values(), "ThrottlingException"),
                                items -> lenient.batchDeletePartition(
                                                request.copy(each -> each.partitionsToDelete(items)))
                                        .errors()))
                        .build());
    }

    @Override
    public String serviceName() {
        return SERVICE_NAME;
    }

    @Override
    public void close() {
        lenient.close();
    }

    private <T> T serve(GlueRequest request, Supplier<T> answer) {
        String operation = operation(request);
        requests.add(request);
        if (denied.contains(operation)) {
            throw MemoryGlue.error(AccessDeniedException.builder(), "AccessDeniedException");
        }
        if (isTurn(operation, operation.matches("Get(Tables|Databases)") ? 50 : 11)) {
            throw MemoryGlue.error(GlueException.builder(), "ThrottlingException");
        }
        Optional.ofNullable(before.remove(operation)).ifPresent(Runnable::run);
        T response = answer.get();
        Optional.ofNullable(after.remove(operation)).ifPresent(Runnable::run);
        return response;
    }

    private boolean isTurn(String what, int every) {
        return awkward
                && turns.computeIfAbsent(what, key -> new AtomicInteger()).incrementAndGet() % every == 0;
    }

    /** How many of a batch's items get done this time. */
    private int done(List<?> items, int limit) {
        require(!items.isEmpty() && items.size() <= limit);
        return isTurn("batch", 2) ? items.size() / 2 : items.size();
    }

    private <T, E> List<E> write(List<T> items, int limit, Function<T, E> failure, Function<List<T>, List<E>> call) {
        int done = done(items, limit);
        return Stream.concat(
                        done == 0 ? Stream.empty() : call.apply(items.subList(0, done)).stream(),
                        items.stream().skip(done).map(failure))
                .toList();
    }

    private record Page<T>(List<T> items, String token) {}

    /** A listing of several pages starts with an empty one. */
    @SuppressWarnings("unchecked")
    private <T> Page<T> page(String token, int size, Supplier<List<T>> all) {
        List<T> items = token == null ? all.get() : (List<T>) unread.remove(token);
        if (items.size() <= size) {
            return new Page<>(items, null);
        }
        int served = token == null ? 0 : size;
        String next = UUID.randomUUID().toString();
        unread.put(next, items.subList(served, items.size()));
        return new Page<>(items.subList(0, served), next);
    }

    private static Partition withoutColumns(Partition partition) {
        return partition.copy(each -> each.storageDescriptor(
                partition.storageDescriptor().copy(descriptor -> descriptor.columns(List.of()))));
    }

    private static TableInput checked(TableInput table) {
        require(table.name().length() <= 255
                && (table.description() == null || table.description().length() <= 2_048));
        TableInput.Builder lowered =
                table.toBuilder().name(lower(table.name())).partitionKeys(lower(table.partitionKeys()));
        StorageDescriptor descriptor = table.storageDescriptor();
        if (descriptor != null) {
            check(descriptor);
            lowered.storageDescriptor(descriptor.copy(each -> each.columns(lower(descriptor.columns()))));
        }
        return lowered.build();
    }

    private static void check(StorageDescriptor descriptor) {
        require(descriptor.location() == null
                || (descriptor.location().length() <= 2_056
                        && descriptor.location().chars().allMatch(each -> each >= ' ')));
        descriptor
                .columns()
                .forEach(column -> require(column.name().length() <= 255
                        && (column.comment() == null || column.comment().matches(".{0,255}"))));
    }

    private static void check(List<String> values) {
        values.forEach(value -> require(!value.isEmpty() && value.length() <= 1_024));
    }

    private static void require(boolean valid) {
        if (!valid) {
            throw MemoryGlue.error(InvalidInputException.builder(), "InvalidInputException");
        }
    }

    private static List<Column> lower(List<Column> columns) {
        return columns.stream()
                .map(column -> column.copy(each -> each.name(lower(column.name()))))
                .toList();
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private static String key(String database, String table) {
        return lower(database + "." + table);
    }

    private static String operation(GlueRequest request) {
        return request.getClass().getSimpleName().replace("Request", "");
    }
}
