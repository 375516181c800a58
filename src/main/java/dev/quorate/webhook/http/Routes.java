package dev.quorate.webhook.http;

import dev.quorate.model.reading.ClusterUnavailableException;
import dev.quorate.webhook.configuration.CallerAuthenticator;
import dev.quorate.webhook.configuration.CallerTrust;
import dev.quorate.webhook.protocol.AdmissionRequest;
import dev.quorate.webhook.protocol.AdmissionResponse;
import dev.quorate.webhook.protocol.BadReviewException;
import dev.quorate.webhook.protocol.EnforcementMode;
import dev.quorate.webhook.review.AdmissionHandler;
import dev.quorate.webhook.review.ResponseWording;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * What each path answers.
 *
 * @param defaultMode the mode of the paths that name none
 */
public record Routes(
        AdmissionHandler handler,
        CallerAuthenticator authenticator,
        EnforcementMode defaultMode,
        boolean failsOpen,
        BooleanSupplier ready) {

    /**
     * A path, less its secret part.
     *
     * @param mode if the namespace's label decides, the one to shed a review in until that is read
     */
    private record Route(String path, boolean validates, EnforcementMode mode, boolean byNamespace) {}

    void addTo(JavalinConfig config) {
        addDocumented(config, new Route("/validate", true, defaultMode, false));
        addDocumented(config, new Route("/mutate", false, defaultMode, false));
        for (EnforcementMode mode : EnforcementMode.values()) {
            for (Route route : new Route[] {
                new Route("/validate/" + mode.label(), true, mode, false),
                new Route("/mutate/" + mode.label(), false, mode, false)
            }) {
                addDocumented(config, route);
                addForApiServer(config, route.path + "/{secret}", route);
            }
        }
        addForApiServer(
                config,
                CallerAuthenticator.BY_NAMESPACE + "/{secret}",
                new Route(CallerAuthenticator.BY_NAMESPACE, true, EnforcementMode.WARN, true));
        addForApiServer(
                config, CallerAuthenticator.NO_PATH, new Route(CallerAuthenticator.NO_PATH, true, defaultMode, true));
    }

    private void addDocumented(JavalinConfig config, Route route) {
        config.routes.post(route.path, http -> review(http, route, true));
    }

    private void addForApiServer(JavalinConfig config, String path, Route route) {
        if (authenticator != CallerAuthenticator.ALL_TRUSTED) {
            config.routes.post(path, http -> review(http, route, false));
        }
    }

    private void review(Context http, Route route, boolean documented) throws IOException {
        RequestBody body = Objects.requireNonNull((RequestBody) http.req().getAttribute(RequestBody.ATTRIBUTE));
        switch (body.state()) {
            case COMPLETE -> judge(http, body, route, documented);
            case SHED -> shed(http, body, route, "it is overloaded");
            case TOO_LARGE -> http.status(HttpStatus.CONTENT_TOO_LARGE).result("A review is limited to 8 MiB.\n");
            case UNFINISHED -> shed(http.header("Connection", "close"), body, route, "its body came too slowly");
        }
    }

    /**
     * A failure of Quorate's own is a 500, which leaves the decision to the webhook's failure policy. So does the 404
     * for a wrong secret, where an answer from the review's own objects could let an API server that lags pass too much.
     */
    private void judge(Context http, RequestBody body, Route route, boolean documented) throws IOException {
        EnforcementMode mode = route.mode;
        try {
            CallerTrust trust =
                    documented ? authenticator.trustOf(http.path()) : authenticator.trustAfterRereading(http.path());
            if (trust == CallerTrust.ANONYMOUS && !documented) {
                http.status(HttpStatus.NOT_FOUND).result("The webhook's configuration does not name this path.\n");
                return;
            }
            AdmissionRequest request = AdmissionRequest.parse(body.bytes());
            if (route.byNamespace) {
                mode = handler.modeOf(request, body.deadline()).orElse(defaultMode);
            }
            send(
                    http,
                    route.validates
                            ? handler.validate(request, mode, trust, body.deadline())
                            : handler.mutate(request, mode, trust, body.deadline()));
        } catch (BadReviewException e) {
            http.status(HttpStatus.BAD_REQUEST).result(e.getMessage() + "\n");
        } catch (ClusterUnavailableException e) {
            handler.log().write("error", "a review was shed: " + e.getMessage(), Map.of("route", route.path));
            shed(http, body, new Route(route.path, route.validates, mode, false), String.valueOf(e.getMessage()));
        } catch (RuntimeException | StackOverflowError e) {
            handler.metrics().failed();
            handler.log().write("error", "a review failed: " + e, Map.of("route", route.path));
            http.status(HttpStatus.INTERNAL_SERVER_ERROR)
                    .result("Quorate could not judge this request; its log says why.\n");
        }
    }

    /** Only a route that may refuse does so. A mutation that is left out still meets the validation. */
    private void shed(Context http, RequestBody body, Route route, String why) throws IOException {
        handler.metrics().shed();
        Optional<String> uid = route.validates && route.mode == EnforcementMode.ENFORCE && !failsOpen
                ? AdmissionRequest.uidIn(body.bytes())
                : Optional.empty();
        if (uid.isPresent()) {
            send(http, ResponseWording.tryAgain(uid.get(), why));
        } else {
            http.status(HttpStatus.SERVICE_UNAVAILABLE)
                    .result("Quorate could not judge this request in time: " + why + ".\n");
        }
    }

    private static void send(Context http, AdmissionResponse response) throws IOException {
        byte[] json = response.json();
        http.res().setContentType("application/json");
        http.res().setContentLength(json.length);
        http.res().getOutputStream().write(json);
    }
}
