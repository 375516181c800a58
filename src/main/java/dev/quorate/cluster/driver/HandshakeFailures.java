package dev.quorate.cluster.driver;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateExpiredException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Puts into words what the JDK says of a certificate in the terms of PKIX and TLS. */
public final class HandshakeFailures {
    private static final Pattern REFUSED = Pattern.compile("fatal alert: (unknown_ca|\\w*certificate\\w*)");

    private HandshakeFailures() {}

    /** A clause about the member, if a certificate was at fault. */
    public static Optional<String> explain(IOException failure) {
        List<Throwable> causes = Throwables.getCausalChain(failure);
        if (causes.stream().anyMatch(CertificateExpiredException.class::isInstance)) {
            return Optional.of("its certificate has expired");
        }
        if (causes.stream()
                .anyMatch(it -> it instanceof CertPathBuilderException || it instanceof CertPathValidatorException)) {
            return Optional.of("its certificate is not one of the authority that the operator was given");
        }
        return REFUSED.matcher(String.valueOf(failure.getMessage())).find()
                ? Optional.of("it does not accept a certificate of the authority that the operator was given")
                : Optional.empty();
    }
}
