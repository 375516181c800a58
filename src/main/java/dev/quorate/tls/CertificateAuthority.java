package dev.quorate.tls;

import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import org.bouncycastle.asn1.ASN1OctetString;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x500.X500NameBuilder;
import org.bouncycastle.asn1.x500.style.BCStyle;
import org.bouncycastle.asn1.x509.AuthorityKeyIdentifier;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.asn1.x509.SubjectKeyIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.bc.BcX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;

/** A certificate authority. Every key it makes is EC P-256. */
public record CertificateAuthority(KeyAndCertificate keyAndCertificate) {
    /** Certificates are valid from this long before they are issued, for peers whose clocks are behind. */
    static final Duration BACKDATING = Duration.ofMinutes(5);

    private static final int LONGEST_COMMON_NAME = 64;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** A self-signed authority. Its name gets a random prefix, so that two in one bundle are told apart. */
    public static CertificateAuthority create(String name, Instant now, Duration lifetime) {
        X500Name subject = subject(HexFormat.of().toHexDigits(RANDOM.nextLong()) + " " + name);
        try {
            KeyPair keys = Keys.generate();
            return selfSigned(subject, keys, identifierOf(keys.getPublic()), now, lifetime);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("cannot make a key: " + e.getMessage(), e);
        }
    }

    /** The same name and key for longer, so that whoever trusts either certificate accepts what the other signed. */
    public CertificateAuthority renewed(Instant now, Duration lifetime) {
        return selfSigned(
                name(),
                new KeyPair(certificate().getPublicKey(), keyAndCertificate.key()),
                keyIdentifier(),
                now,
                lifetime);
    }

    private static CertificateAuthority selfSigned(
            X500Name subject, KeyPair keys, SubjectKeyIdentifier identifier, Instant now, Duration lifetime) {
        try {
            X509v3CertificateBuilder builder = builder(subject, subject, keys, identifier, now, now.plus(lifetime))
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.keyCertSign));
            return new CertificateAuthority(
                    new KeyAndCertificate(keys.getPrivate(), List.of(sign(builder, keys.getPrivate()))));
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new IllegalStateException("cannot create a certificate authority: " + e.getMessage(), e);
        }
    }

    public X509Certificate certificate() {
        return keyAndCertificate.certificate();
    }

    /**
     * A server and client certificate, which never outlives the authority.
     *
     * @param names DNS names and IP addresses. The first is also its common name, and if that is empty it has none
     */
    public KeyAndCertificate issue(List<String> names, Instant now, Duration lifetime) {
        if (names.isEmpty()) {
            throw new IllegalArgumentException("a certificate needs a DNS name");
        }
        Instant end = now.plus(lifetime).isBefore(keyAndCertificate.notAfter())
                ? now.plus(lifetime)
                : keyAndCertificate.notAfter();
        GeneralNames alternatives = new GeneralNames(names.stream()
                .filter(name -> !name.isEmpty())
                .map(name ->
                        new GeneralName(IPAddress.isValid(name) ? GeneralName.iPAddress : GeneralName.dNSName, name))
                .toArray(GeneralName[]::new));
        KeyPurposeId[] purposes = {KeyPurposeId.id_kp_serverAuth, KeyPurposeId.id_kp_clientAuth};

        try {
            KeyPair keys = Keys.generate();
            X509v3CertificateBuilder builder = builder(
                            name(), subject(names.get(0)), keys, identifierOf(keys.getPublic()), now, end)
                    .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
                    .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
                    .addExtension(Extension.extendedKeyUsage, false, new ExtendedKeyUsage(purposes))
                    .addExtension(
                            Extension.authorityKeyIdentifier,
                            false,
                            new AuthorityKeyIdentifier(keyIdentifier().getKeyIdentifier()));
            if (alternatives.getNames().length > 0) {
                builder.addExtension(Extension.subjectAlternativeName, false, alternatives);
            }
            return new KeyAndCertificate(keys.getPrivate(), List.of(sign(builder, keyAndCertificate.key())));
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new IllegalStateException("cannot issue a certificate: " + e.getMessage(), e);
        }
    }

    public boolean signed(X509Certificate certificate) {
        return signed(certificate(), certificate);
    }

    public static boolean signed(X509Certificate authority, X509Certificate certificate) {
        try {
            certificate.verify(authority.getPublicKey());
            return certificate.getIssuerX500Principal().equals(authority.getSubjectX500Principal());
        } catch (GeneralSecurityException e) {
            return false;
        }
    }

    private X500Name name() {
        return X500Name.getInstance(certificate().getSubjectX500Principal().getEncoded());
    }

    /** Verifiers find the issuer by it, and whoever made the authority may have computed it in another way. */
    private SubjectKeyIdentifier keyIdentifier() {
        byte[] stated = certificate().getExtensionValue(Extension.subjectKeyIdentifier.getId());
        return stated == null
                ? identifierOf(certificate().getPublicKey())
                : SubjectKeyIdentifier.getInstance(
                        ASN1OctetString.getInstance(stated).getOctets());
    }

    private static SubjectKeyIdentifier identifierOf(PublicKey key) {
        return new BcX509ExtensionUtils()
                .createSubjectKeyIdentifier(SubjectPublicKeyInfo.getInstance(key.getEncoded()));
    }

    private static X509v3CertificateBuilder builder(
            X500Name issuer, X500Name subject, KeyPair keys, SubjectKeyIdentifier identifier, Instant now, Instant end)
            throws IOException {
        BigInteger serial = new BigInteger(127, RANDOM).add(BigInteger.ONE);
        return new JcaX509v3CertificateBuilder(
                        issuer, serial, Date.from(now.minus(BACKDATING)), Date.from(end), subject, keys.getPublic())
                .addExtension(Extension.subjectKeyIdentifier, false, identifier);
    }

    private static X500Name subject(String name) {
        if (name.isEmpty()) {
            return new X500NameBuilder().addRDN(BCStyle.O, "Quorate").build();
        }
        return new X500NameBuilder()
                .addRDN(BCStyle.CN, name.substring(0, Math.min(name.length(), LONGEST_COMMON_NAME)))
                .build();
    }

    private static X509Certificate sign(X509v3CertificateBuilder builder, PrivateKey key)
            throws GeneralSecurityException, OperatorCreationException {
        return new JcaX509CertificateConverter()
                .getCertificate(builder.build(new JcaContentSignerBuilder(Keys.signatureAlgorithm(key)).build(key)));
    }
}
