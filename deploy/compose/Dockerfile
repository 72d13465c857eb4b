# Every image of docker-compose.yml that is built from source. The context is the top of the repository.
FROM maven:3.9.16-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2,sharing=locked \
    mvn --batch-mode --no-transfer-progress -Dquick -Dassembly.skipAssembly --projects deploy/local --also-make package \
    # The gateway needs none of the servers that the launcher carries.
    && rm deploy/local/target/lib/servers-*.jar deploy/local/target/lib/embedded-postgres-*.jar

FROM eclipse-temurin:25.0.3_9-jre-noble AS runtime
# The base image has neither curl nor wget, and the health checks need one.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home tideline \
    && install --directory --owner tideline /data
# Left to itself, a JVM takes a quarter of the container's memory, and lives on when that has run out.
# It also stops for a full collection whenever its loaded classes have outgrown a limit that starts low.
ENV JAVA_TOOL_OPTIONS="-XX:MaxRAMPercentage=60 -XX:MetaspaceSize=256m -XX:+ExitOnOutOfMemoryError"
USER 10001
WORKDIR /app

FROM runtime AS gateway
COPY --from=build /source/deploy/local/target/lib lib
COPY --from=build /source/deploy/local/target/local.jar .
ENTRYPOINT ["java", "-cp", "local.jar", "dev.tideline.local.gateway.GatewayCommand"]

FROM runtime AS service
ARG SERVICE
USER root
RUN --mount=type=bind,from=build,source=/source,target=/source \
    sh /source/deploy/compose/unpack-service /source/${SERVICE}/target/${SERVICE}.jar && chmod -R a+rX .
USER 10001
ENTRYPOINT ["java", "@java.options", "-jar", "service.jar"]
