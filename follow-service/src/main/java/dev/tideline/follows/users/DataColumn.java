package dev.tideline.follows.users;

import dev.tideline.common.data.AppData;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.convert.ConverterBuilder;
import org.springframework.data.jdbc.core.convert.JdbcCustomConversions;
import org.springframework.data.jdbc.core.dialect.JdbcPostgresDialect;

/** Tells Spring Data that a user's {@code data} is a column, and not a table of its own. */
@Configuration(proxyBeanMethods = false)
class DataColumn {
    @Bean
    JdbcCustomConversions jdbcCustomConversions() {
        return JdbcCustomConversions.of(
                JdbcPostgresDialect.INSTANCE,
                List.of(ConverterBuilder.reading(String.class, AppData.class, AppData::new)
                        .andWriting(AppData::json)));
    }
}
