package dev.tideline.posts.images;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;

import dev.tideline.common.auth.Caller;
import dev.tideline.common.ids.UserId;
import dev.tideline.common.lookups.Lookups;
import dev.tideline.common.posts.ReplyTimes;
import dev.tideline.common.posts.UploadFault;
import dev.tideline.common.problems.Problem;
import dev.tideline.posts.store.ErasedAuthors;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.annotation.JsonSerialize;

/** The route that permits an upload. */
@RestController
class UploadController {
    record Body(
            @Nullable String contentType,
            @Nullable BigDecimal bytes,
            @Nullable BigDecimal width,
            @Nullable BigDecimal height) {
        Upload check(ImageLimits limits) {
            if (contentType == null || contentType.isEmpty()) {
                throw Problem.badField("content_type", Problem.Flaw.REQUIRED, "is required");
            }
            String type = contentType.toLowerCase(Locale.ROOT).replace("/jpg", "/jpeg");
            if (!Format.isKnown(type)) {
                throw Problem.badField(
                        "content_type", Problem.Flaw.INVALID, "must be image/jpeg, image/png, image/webp or image/gif");
            }
            if (bytes == null) {
                throw Problem.badField("bytes", Problem.Flaw.REQUIRED, "is required");
            }
            return new Upload(
                    Upload.randomName(),
                    type,
                    Sizes.count("bytes", bytes, limits.image().toBytes()),
                    Sizes.pixels("width", width),
                    Sizes.pixels("height", height));
        }
    }

    /** @param headers without the length, which is signed too: HTTP clients set it themselves, and some refuse it */
    record Request(String method, String url, Map<String, String> headers) {}

    record Reply(
            String imageKey,
            Request upload,

            @JsonSerialize(using = ReplyTimes.class) Instant expiresAt) {}

    private final Optional<Bucket> bucket;
    private final Uploads uploads;
    private final ErasedAuthors erased;
    private final TransactionTemplate transactions;
    private final Lookups lookups;
    private final ImageLimits limits;
    private final Quota quota;
    private final Clock clock;

    UploadController(
            Optional<Bucket> bucket,
            Uploads uploads,
            ErasedAuthors erased,
            TransactionTemplate transactions,
            Lookups lookups,
            ImageLimits limits,
            Quota quota,
            Clock clock) {
        this.bucket = bucket;
        this.uploads = uploads;
        this.erased = erased;
        this.transactions = transactions;
        this.lookups = lookups;
        this.limits = limits;
        this.quota = quota;
        this.clock = clock;
    }

    @PostMapping(path = "/images", produces = APPLICATION_JSON_VALUE)
    @ResponseStatus(HttpStatus.CREATED)
    Reply permit(@AuthenticationPrincipal Caller caller, @RequestBody Body body) {
        UserId me = lookups.viewer(caller.identity()).id();
        Upload upload = body.check(limits);
        Bucket.Permit permit = bucket.orElseThrow(() -> UploadFault.NO_STORE.in("content_type"))
                .permit(upload);
        transactions.executeWithoutResult(transaction -> {
            erased.refuse(me);
            Instant now = clock.instant();
            if (!quota.take(me, upload.bytes(), now)) {
                throw UploadFault.OVER_QUOTA.in("bytes", now);
            }
            uploads.add(me, upload);
        });
        return new Reply(
                upload.key(),
                new Request("PUT", permit.url(), Map.of(HttpHeaders.CONTENT_TYPE, upload.contentType())),
                permit.expiresAt());
    }
}
