package dev.quorate.oracle.systems;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.bson.Document;

final class MongoDb implements Server {
    private static final int PORT = 27017;

    private final Subnet subnet;
    private final MongoClient client;

    MongoDb(Subnet subnet) {
        this.subnet = subnet;
        this.client = connect(3, "replicaSet=rs0&w=majority&readConcernLevel=majority");
    }

    @Override
    public ProcessBuilder command(LocalContainer container) throws IOException {
        Files.createDirectories(container.root().resolve("data/db"));
        return container.running(TOOLS + "/mongodb/bin/mongod");
    }

    @Override
    public void found(int members) {
        List<String> hosts = subnet.endpoints(members, PORT);
        List<Document> listed = hosts.stream()
                .map(it -> new Document("_id", hosts.indexOf(it)).append("host", it))
                .toList();
        try (MongoClient first = connect(1, "directConnection=true")) {
            first.getDatabase("admin")
                    .runCommand(new Document("replSetInitiate", new Document("_id", "rs0").append("members", listed)));
        }
    }

    @Override
    public void write(String key) {
        collection().insertOne(new Document("_id", key));
    }

    @Override
    public Set<String> keys() {
        return collection().distinct("_id", String.class).into(new HashSet<>());
    }

    @Override
    public int voters() {
        return client.getDatabase("admin")
                .runCommand(new Document("replSetGetStatus", 1))
                .getInteger("votingMembersCount");
    }

    private MongoCollection<Document> collection() {
        return client.getDatabase("oracle").getCollection("keys");
    }

    private MongoClient connect(int seeds, String options) {
        return MongoClients.create("mongodb://%s/?timeoutMS=10000&heartbeatFrequencyMS=1000&%s"
                .formatted(String.join(",", subnet.endpoints(seeds, PORT)), options));
    }

    @Override
    public void close() {
        client.close();
    }
}
