package dev.quorate.tls;

import dev.quorate.manifest.text.Digests;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.interfaces.EdECKey;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;

/** Keys, always from the JDK's providers: those are the ones its TLS stack is sure to accept. */
final class Keys {
    private static final int MOST_CACHED = 20_000;
    private static final Map<String, Boolean> MATCH_CACHE = new ConcurrentHashMap<>();

    private Keys() {}

    static KeyPair generate() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        return generator.generateKeyPair();
    }

    static PrivateKey decode(PrivateKeyInfo info) throws GeneralSecurityException, IOException {
        var algorithm = info.getPrivateKeyAlgorithm().getAlgorithm();
        String name = algorithm.equals(X9ObjectIdentifiers.id_ecPublicKey) ? "EC" : algorithm.getId();
        return KeyFactory.getInstance(name).generatePrivate(new PKCS8EncodedKeySpec(info.getEncoded()));
    }

    static String signatureAlgorithm(PrivateKey key) {
        return switch (key.getAlgorithm()) {
            case "EC" -> "SHA256withECDSA";
            case "RSA" -> "SHA256withRSA";
            default -> key instanceof EdECKey edwards ? edwards.getParams().getName() : key.getAlgorithm();
        };
    }

    /** Remembered, since the operator reads each cluster's keys in every pass, and signing would be most of its work. */
    static boolean match(PrivateKey key, PublicKey publicKey) {
        if (MATCH_CACHE.size() > MOST_CACHED) {
            MATCH_CACHE.clear();
        }
        return MATCH_CACHE.computeIfAbsent(
                Digests.sha256(key.getEncoded(), publicKey.getEncoded()), pair -> signsFor(key, publicKey));
    }

    private static boolean signsFor(PrivateKey key, PublicKey publicKey) {
        byte[] message = {1};
        try {
            Signature signer = Signature.getInstance(signatureAlgorithm(key));
            signer.initSign(key);
            signer.update(message);
            Signature verifier = Signature.getInstance(signatureAlgorithm(key));
            verifier.initVerify(publicKey);
            verifier.update(message);
            return verifier.verify(signer.sign());
        } catch (GeneralSecurityException e) {
            return false;
        }
    }
}
