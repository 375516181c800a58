# From the top of the project:
#   ./quorate --version
#   docker build --file webhook/Dockerfile --tag localhost/quorate:0.1.0 .

# Any image with Java 17 or later on its PATH.
ARG BASE=eclipse-temurin:17-jre
FROM ${BASE}

COPY target/launcher/quorate.jar target/launcher/classes.txt webhook/jvm.options src/main/dist/lib/cli.options /opt/quorate/
RUN ["java", "-XX:+UseSerialGC", "-Xshare:dump", "-XX:SharedClassListFile=/opt/quorate/classes.txt", "-XX:SharedArchiveFile=/opt/quorate/classes.jsa", "-cp", "/opt/quorate/quorate.jar"]
USER 65532:65532
EXPOSE 8443
# For short commands. The chart starts the webhook and the operator with jvm.options instead.
ENTRYPOINT ["java", "@/opt/quorate/cli.options", "-XX:+UseTransparentHugePages", "-XX:SharedArchiveFile=/opt/quorate/classes.jsa", "-cp", "/opt/quorate/quorate.jar", "dev.quorate.cli.Main"]
CMD ["--help"]
