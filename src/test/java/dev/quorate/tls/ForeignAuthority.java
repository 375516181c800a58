package dev.quorate.tls;

import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.SubjectKeyIdentifier;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** An RSA authority as other tools make one: with a PKCS#1 key, a longer name, and a key identifier that is no SHA-1. */
public final class ForeignAuthority {
    static final byte[] IDENTIFIER = {1, 2, 3, 4, 5, 6, 7, 8};

    private ForeignAuthority() {}

    public static KeyPair rsa() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(2048);
        return generator.generateKeyPair();
    }

    public static String pkcs1(PrivateKey key) throws IOException {
        StringWriter text = new StringWriter();
        try (JcaPEMWriter writer = new JcaPEMWriter(text)) {
            writer.writeObject(key);
        }
        return text.toString();
    }

    public static CertificateAuthority create(Instant now) throws Exception {
        KeyPair keys = rsa();
        X500Principal name = new X500Principal("CN=old-ca, O=Example, C=DE");
        X509CertificateHolder certificate = new JcaX509v3CertificateBuilder(
                        name,
                        BigInteger.TWO,
                        Date.from(now.minusSeconds(600)),
                        Date.from(now.plusSeconds(86_400)),
                        name,
                        keys.getPublic())
                .addExtension(Extension.basicConstraints, true, new BasicConstraints(true))
                .addExtension(Extension.subjectKeyIdentifier, false, new SubjectKeyIdentifier(IDENTIFIER))
                .build(new JcaContentSignerBuilder("SHA256withRSA").build(keys.getPrivate()));
        return new CertificateAuthority(Pem.keyAndCertificate(
                new Pem("ca.crt", Pem.write(List.of(new JcaX509CertificateConverter().getCertificate(certificate)))),
                new Pem("ca.key", pkcs1(keys.getPrivate()))));
    }
}
