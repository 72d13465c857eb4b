package dev.tideline.testservers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.tideline.testservers.TestServers.Database;
import io.lettuce.core.RedisClient;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;

class RealServersIT {
    @Test
    void everyDatabaseIsNewAndEmpty() throws SQLException {
        try (Connection first = connect(TestServers.newDatabase());
                Connection second = connect(TestServers.newDatabase())) {
            first.createStatement().execute("create table posts ()");

            assertThat(ask(first, "select to_regclass('posts')")).isEqualTo("posts");
            assertThat(ask(second, "select to_regclass('posts')")).isNull();
        }
    }

    @Test
    void postgresIsDurableAndSpeaksUtf8() throws SQLException {
        try (Connection connection = connect(TestServers.newDatabase())) {
            assertThat(ask(connection, "show fsync")).isEqualTo("on");
            assertThat(ask(connection, "show synchronous_commit")).isEqualTo("on");
            assertThat(ask(connection, "show server_encoding")).isEqualTo("UTF8");
        }
    }

    @Test
    void kafkaHasOnlyTheTopicsThatWereAskedFor() throws Exception {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", TestServers.kafkaBootstrapServers()))) {
            var topic = admin.createTopics(List.of(new NewTopic("posts", 3, (short) 1)));
            var broker = new ConfigResource(ConfigResource.Type.BROKER, "1");
            Config settings = admin.describeConfigs(List.of(broker))
                    .all()
                    .get()
                    .values()
                    .iterator()
                    .next();

            assertThat(topic.numPartitions("posts").get()).isEqualTo(3);
            assertThat(settings.get("auto.create.topics.enable").value()).isEqualTo("false");
        }
    }

    @Test
    void redisKeepsAFullTimelineCompact() {
        try (RedisClient client = RedisClient.create(TestServers.redisUrl())) {
            var redis = client.connect().sync();
            for (int id = 0; id < 640; id++) {
                redis.zadd("timeline", 0, Integer.toString(id));
            }

            assertThat(redis.objectEncoding("timeline")).isIn("listpack", "ziplist");
        }
    }

    @Test
    void theBrokerIsNotOnTheClassPath() {
        assertThatExceptionOfType(ClassNotFoundException.class).isThrownBy(() -> Class.forName("kafka.Kafka"));
    }

    private static Connection connect(Database database) throws SQLException {
        return DriverManager.getConnection(database.url(), database.username(), database.password());
    }

    private static String ask(Connection connection, String query) throws SQLException {
        try (ResultSet answer = connection.createStatement().executeQuery(query)) {
            answer.next();
            return answer.getString(1);
        }
    }
}
