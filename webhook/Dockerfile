# From the top of the project:
#   ./quorate --version
#   docker build --file webhook/Dockerfile --tag localhost/quorate:0.1.0 .

# Any image with Java 17 or later on its PATH.
ARG BASE=eclipse-temurin:17-jre
FROM ${BASE}

COPY target/launcher/quorate.jar webhook/jvm.options /opt/quorate/
USER 65532:65532
EXPOSE 8443
ENTRYPOINT ["java", "@/opt/quorate/jvm.options", "-jar", "/opt/quorate/quorate.jar"]
CMD ["webhook"]
