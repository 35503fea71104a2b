package dev.inlay.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.testing.HttpFront;
import dev.inlay.testing.HttpFront.Reply;
import dev.inlay.testing.HttpFront.Request;
import dev.inlay.testing.S3TestServer;
import dev.inlay.testing.Servers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each option for AWS shows in the requests that a loopback server receives. */
class AwsOptionsTest extends CommandFixture {
    private static final String ASSUMED = """
            <AssumeRoleResponse><AssumeRoleResult><Credentials>
            <AccessKeyId>%s</AccessKeyId><SecretAccessKey>%s</SecretAccessKey>
            <SessionToken>assumed</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration>
            </Credentials></AssumeRoleResult></AssumeRoleResponse>""".formatted(Servers.ACCESS_KEY, Servers.SECRET_KEY);

    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final HttpFront aws = new HttpFront(S3TestServer.endpoint(), this::answer);
    private final String location = S3TestServer.newBucket() + "/sales";

    @AfterEach
    void stop() throws IOException {
        List.of("aws.configFile", "aws.region", "aws.disableEc2Metadata").forEach(System::clearProperty);
        aws.close();
    }

    @Test
    void writesAsARoleWithAKeyAndAStorageClass() {
        call(
                        "write",
                        sales,
                        "--to " + location + " --role arn:aws:iam::123456789012:role/writer --region eu-west-3"
                                + " --kms-key alias/lake --storage-class STANDARD_IA --requester-pays")
                .said();

        assertThat(requests.get(0).text()).contains("Action=AssumeRole", "role%2Fwriter");
        assertThat(requests.subList(1, requests.size())).allSatisfy(request -> {
            assertThat(request.headers().get("Authorization")).contains("/eu-west-3/s3/");
            assertThat(request.headers())
                    .containsEntry("x-amz-security-token", "assumed")
                    .containsEntry("x-amz-request-payer", "requester");
        });
        assertThat(headers("^PUT ", "x-amz-server-side-encryption-aws-kms-key-id"))
                .containsOnly("alias/lake");
        assertThat(headers("^PUT .*/sales/inlay-", "x-amz-storage-class")).containsOnly("STANDARD_IA");
        assertThat(headers("^PUT .*/sales/inlay-", "x-amz-checksum-crc32")).doesNotContain("none");
    }

    @Test
    void leavesChecksumsOut() {
        call("write", sales, "--to " + location + " --legacy-checksums").said();
        assertThat(headers("^PUT ", "x-amz-checksum-crc32")).containsOnly("none");
    }

    @Test
    void readsWithoutSigning() {
        call("read", location, "--anonymous").assertRefused(1, "access denied");
        assertThat(headers("^GET ", "Authorization")).containsOnly("none");
    }

    @Test
    void asksAnotherAccountsCatalogWithAProfile() {
        String profile = "[profile other]\nregion=sa-east-1\naws_access_key_id=other-key\naws_secret_access_key=x\n";
        System.setProperty("aws.configFile", file("config", profile).toString());

        call("tables", "shop", "--profile other --catalog-id 123456789012").assertRefused(1, "Glue");

        assertThat(only("GetTables").text()).contains("\"CatalogId\":\"123456789012\"");
        assertThat(only("GetTables").headers().get("Authorization")).contains("other-key/", "/sa-east-1/glue/");
    }

    @Test
    void offersALocalCatalogWhereThereIsNoRegion() {
        System.setProperty("aws.disableEc2Metadata", "true");
        System.setProperty("aws.configFile", file("config", "").toString());
        System.setProperty("aws.region", ""); // Hides the environment's.

        call("write", sales, "--table shop.sales").assertRefused(1, "No AWS region", "--catalog DIRECTORY");
        assertThat(inlay("write", sales, "--table", "shop.sales").said()).startsWith("Wrote 3 rows");
    }

    @Test
    void passesItsSettingsToAthena() {
        Outcome query = call(
                "query",
                "SHOW TABLES",
                "--workgroup team --database shop --data-source other --kms-key alias/lake" + " --results " + location);

        assertThat(query.status()).isEqualTo(1);
        assertThat(only("StartQueryExecution").text())
                .contains("\"WorkGroup\":\"team\"", "\"Database\":\"shop\"", "\"Catalog\":\"other\"")
                .contains("\"OutputLocation\":\"" + location, "SSE_KMS", "\"KmsKey\":\"alias/lake\"");
    }

    private Outcome call(String command, Object argument, String options) {
        List<Object> words = new ArrayList<>(List.of(command, argument, "--endpoint-url", aws.endpoint()));
        words.addAll(List.of(options.split(" ", -1)));
        return Outcome.of(Map.of(), words.toArray());
    }

    /** S3 and STS work. Of Glue and Athena, it is enough to see the request. */
    private Reply answer(Request request, Function<Request, Reply> s3) {
        requests.add(request);
        if (operation(request).endsWith("GetWorkGroup")) {
            return Reply.of(200, "{\"WorkGroup\":{\"Name\":\"team\",\"Configuration\":{}}}");
        } else if (!operation(request).isEmpty()) {
            return Reply.of(400, "{\"__type\":\"Refused\"}");
        }
        return request.is("^POST /$") ? Reply.of(200, ASSUMED) : s3.apply(request);
    }

    private List<String> headers(String pattern, String name) {
        return matching(request -> request.is(pattern)).stream()
                .map(request -> request.headers().getOrDefault(name, "none"))
                .toList();
    }

    private Request only(String name) {
        List<Request> calls = matching(request -> operation(request).endsWith(name));
        assertThat(calls).hasSize(1);
        return calls.get(0);
    }

    private List<Request> matching(Predicate<Request> test) {
        return requests.stream().filter(test).toList();
    }

    private static String operation(Request request) {
        return request.headers().getOrDefault("X-Amz-Target", "");
    }
}
