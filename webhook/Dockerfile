# From the top of the project:
#   ./quorate --version
#   docker build --file webhook/Dockerfile --tag localhost/quorate:0.1.0 .

# An image with bash, and a JDK 25 or later in JAVA_HOME.
ARG JDK=eclipse-temurin:25-jdk
# Any image with the same C library.
ARG BASE=debian:13-slim

FROM ${JDK} AS bundle
COPY target/launcher/quorate.jar target/launcher/libraries.jar webhook/jvm.options webhook/image-files src/main/dist/lib /opt/quorate/
RUN /opt/quorate/bundle "$JAVA_HOME" && /opt/quorate/image-files /opt/quorate

FROM ${BASE}
COPY --from=bundle /opt/quorate /opt/quorate
ENV PATH=/opt/quorate/runtime/bin:$PATH LC_ALL=C.UTF-8
USER 65532:65532
EXPOSE 8443
# For short commands. The chart starts the webhook and the operator with jvm.options instead.
ENTRYPOINT ["java", "@/opt/quorate/cli.options", "@/opt/quorate/aot.options", "-XX:+UseTransparentHugePages", "-XX:AOTCache=/opt/quorate/commands.aot", "-jar", "/opt/quorate/quorate.jar"]
CMD ["--help"]
