package dev.quorate.admission;

import dev.quorate.model.UnavailableException;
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
 * @param standard the mode of the paths that name none
 */
record Routes(Admission admission, Mode standard, boolean failsOpen, BooleanSupplier ready) {

    void addTo(JavalinConfig config) {
        config.routes.post("/validate", http -> review(http, standard, true));
        config.routes.post("/mutate", http -> review(http, standard, false));
        for (Mode mode : Mode.values()) {
            config.routes.post("/validate/" + mode.label(), http -> review(http, mode, true));
            config.routes.post("/mutate/" + mode.label(), http -> review(http, mode, false));
        }
        config.routes.get("/healthz", http -> http.result("ok\n"));
        config.routes.get("/readyz", http -> {
            boolean serving = ready.getAsBoolean();
            http.status(serving ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE)
                    .result(serving ? "ok\n" : "not ready\n");
        });
        config.routes.get(
                "/metrics",
                http -> http.contentType("text/plain; version=0.0.4")
                        .result(admission.metrics().scrape()));
    }

    private void review(Context http, Mode mode, boolean validates) throws IOException {
        Upload upload = Objects.requireNonNull((Upload) http.req().getAttribute(Upload.ATTRIBUTE));
        switch (upload.state()) {
            case WHOLE -> judge(http, upload, mode, validates);
            case SHED -> shed(http, upload, mode, validates, "it is overloaded");
            case TOO_LARGE -> http.status(HttpStatus.CONTENT_TOO_LARGE).result("A review is limited to 8 MiB.\n");
            case UNFINISHED ->
                shed(http.header("Connection", "close"), upload, mode, validates, "its body came too slowly");
        }
    }

    /** A failure of Quorate's own is a 500, which leaves the decision to the webhook's failure policy. */
    private void judge(Context http, Upload upload, Mode mode, boolean validates) throws IOException {
        try {
            Request request = Request.parse(upload.bytes());
            send(
                    http,
                    validates
                            ? admission.validate(request, mode, upload.deadline())
                            : admission.mutate(request, mode, upload.deadline()));
        } catch (BadReviewException e) {
            http.status(HttpStatus.BAD_REQUEST).result(e.getMessage() + "\n");
        } catch (UnavailableException e) {
            admission.log().write("error", "a review was shed: " + e.getMessage(), Map.of("route", http.path()));
            shed(http, upload, mode, validates, String.valueOf(e.getMessage()));
        } catch (RuntimeException | StackOverflowError e) {
            admission.metrics().failed();
            admission.log().write("error", "a review failed: " + e, Map.of("route", http.path()));
            http.status(HttpStatus.INTERNAL_SERVER_ERROR)
                    .result("Quorate could not judge this request; its log says why.\n");
        }
    }

    /** Only a route that may refuse does so. A mutation that is left out still meets the validation. */
    private void shed(Context http, Upload upload, Mode mode, boolean validates, String why) throws IOException {
        admission.metrics().shed();
        Optional<String> uid =
                validates && mode == Mode.ENFORCE && !failsOpen ? Request.uidIn(upload.bytes()) : Optional.empty();
        if (uid.isPresent()) {
            send(http, Answers.tryAgain(uid.get(), why));
        } else {
            http.status(HttpStatus.SERVICE_UNAVAILABLE)
                    .result("Quorate could not judge this request in time: " + why + ".\n");
        }
    }

    private static void send(Context http, Answer answer) throws IOException {
        byte[] json = answer.json();
        http.res().setContentType("application/json");
        http.res().setContentLength(json.length);
        http.res().getOutputStream().write(json);
    }
}
