package dev.tideline.system.access;

import static org.apiguardian.api.API.Status.INTERNAL;

import dev.tideline.system.fixture.Tideline;
import dev.tideline.system.stack.TestStack;
import java.util.stream.Stream;

/** Every route of every service, and who may use it. {@link AccessIT} fails for a route that is missing here. */
final class AccessTable {
    /** A route for users, and what each kind of caller gets from it: a status, or a problem's code. */
    record Public(
            Route route,
            String stranger,
            String blocked,
            String deleted,
            String follower,
            String requester,
            String removed,
            String suspended) {
        @Override
        public String toString() {
            return route.toString();
        }
    }

    /**
     * The path names the owner or her post. While she is public, the callers are a stranger, a user whom she blocks, and a
     * deleted one. When she is private, they are a follower, a requester, a removed follower, and a suspended follower.
     */
    private static final String PUBLIC = """
            GET     /feed                          200        200        profile_required  200              200              200              suspended
            GET     /feed/ranked                   200        200        profile_required  200              200              200              suspended
            GET     /feed/live                     200        200        profile_required  200              200              200              suspended
            GET     /feed/unread                   200        200        profile_required  200              200              200              suspended
            GET     /feed/authors/me               200        200        profile_required  200              200              200              suspended
            GET     /feed/authors/{id}             200        not_found  profile_required  200              private_account  private_account  suspended
            GET     /posts                         200        200        profile_required  200              200              200              suspended
            POST    /posts                         201        not_found  profile_required  private_account  not_found        not_found        suspended
            GET     /posts/{id}                    200        not_found  profile_required  200              not_found        not_found        suspended
            PATCH   /posts/{id}                    forbidden  forbidden  profile_required  forbidden        forbidden        forbidden        suspended
            DELETE  /posts/{id}                    forbidden  forbidden  profile_required  forbidden        forbidden        forbidden        suspended
            DELETE  /posts/{id}/repost             204        204        profile_required  204              204              204              suspended
            POST    /images                        201        201        profile_required  201              201              201              suspended
            GET     /users                         200        200        profile_required  200              200              200              suspended
            GET     /users/me                      200        200        profile_required  200              200              200              suspended
            PUT     /users/me                      200        200        201               200              200              200              suspended
            PATCH   /users/me                      200        200        profile_required  200              200              200              suspended
            GET     /users/me/position             200        200        profile_required  200              200              200              suspended
            PUT     /users/me/position             200        200        profile_required  200              200              200              suspended
            DELETE  /users/me                      204        204        204               204              204              204              204
            GET     /users/{id}                    200        not_found  profile_required  200              200              200              suspended
            GET     /users/by-handle/{handle}      200        not_found  profile_required  200              200              200              suspended
            GET     /users/me/followers            200        200        profile_required  200              200              200              suspended
            GET     /users/me/following            200        200        profile_required  200              200              200              suspended
            GET     /users/{id}/followers          200        not_found  profile_required  200              private_account  private_account  suspended
            GET     /users/{id}/following          200        not_found  profile_required  200              private_account  private_account  suspended
            PUT     /follows/{user_id}             204        blocked    profile_required  204              202              202              suspended
            DELETE  /follows/{user_id}             204        204        profile_required  204              204              204              suspended
            GET     /follows/requests              200        200        profile_required  200              200              200              suspended
            PUT     /follows/requests/{user_id}    not_found  not_found  profile_required  not_found        not_found        not_found        suspended
            DELETE  /follows/requests/{user_id}    204        204        profile_required  204              204              204              suspended
            DELETE  /users/me/followers/{user_id}  204        204        profile_required  204              204              204              suspended
            GET     /blocks                        200        200        profile_required  200              200              200              suspended
            PUT     /blocks/{user_id}              204        204        profile_required  204              204              204              suspended
            DELETE  /blocks/{user_id}              204        204        profile_required  204              204              204              suspended
            GET     /mutes                         200        200        profile_required  200              200              200              suspended
            PUT     /mutes/{user_id}               204        204        profile_required  204              204              204              suspended
            DELETE  /mutes/{user_id}               204        204        profile_required  204              204              204              suspended
            GET     /hidden                        200        200        profile_required  200              200              200              suspended
            PUT     /hidden/{post_id}              204        204        profile_required  204              204              204              suspended
            DELETE  /hidden/{post_id}              204        204        profile_required  204              204              204              suspended
            """;

    /** For the holder of a server key, who may also use each public route for any user. */
    private static final String ADMIN = """
            post-service    GET     /admin/posts
            post-service    DELETE  /admin/posts/{id}
            post-service    POST    /admin/posts/import
            post-service    GET     /admin/posts/import/pending
            post-service    GET     /admin/posts/export
            follow-service  GET     /admin/users
            follow-service  POST    /admin/users/import
            follow-service  GET     /admin/users/import/pending
            follow-service  GET     /admin/users/export
            follow-service  POST    /admin/follows/import
            follow-service  GET     /admin/follows/export
            follow-service  PUT     /admin/suspensions
            follow-service  DELETE  /admin/suspensions
            follow-service  POST    /admin/suspensions/import
            follow-service  GET     /admin/suspensions/export
            follow-service  POST    /admin/requests/import
            follow-service  GET     /admin/requests/export
            follow-service  POST    /admin/blocks/import
            follow-service  GET     /admin/blocks/export
            follow-service  POST    /admin/mutes/import
            follow-service  GET     /admin/mutes/export
            follow-service  POST    /admin/hidden/import
            follow-service  GET     /admin/hidden/export
            follow-service  POST    /admin/positions/import
            follow-service  GET     /admin/positions/export
            """;

    /** For the holder of the service credential. */
    private static final String INTERNAL = """
            post-service    POST    /internal/posts
            post-service    POST    /internal/newest-posts
            post-service    GET     /internal/announced
            post-service    GET     /internal/progress
            post-service    POST    /internal/newest-posts-of-each
            post-service    POST    /internal/newest-posts-for-each
            post-service    POST    /internal/avatars
            post-service    POST    /internal/former-avatars
            post-service    POST    /internal/authors/{id}/erasure
            post-service    POST    /internal/external-ids/by-name
            post-service    POST    /internal/external-ids/by-id
            post-service    POST    /internal/external-ids/at-or-below
            post-service    POST    /internal/oldest-posts
            post-service    POST    /internal/reposts/counts
            post-service    GET     /internal/reposts/by/{id}
            post-service    POST    /internal/reposts/by/{id}
            follow-service  POST    /internal/subjects/by-subject
            follow-service  POST    /internal/subjects/by-id
            follow-service  POST    /internal/audiences
            follow-service  POST    /internal/audience-of-each
            follow-service  POST    /internal/followees-of-each
            follow-service  POST    /internal/viewers
            follow-service  POST    /internal/bounded-viewers
            follow-service  POST    /internal/reads
            follow-service  POST    /internal/users/{id}/blockers
            follow-service  POST    /internal/profiles
            follow-service  POST    /internal/authors
            follow-service  POST    /internal/avatars
            follow-service  GET     /internal/pulled-authors
            follow-service  GET     /internal/deleted-users
            follow-service  POST    /internal/recent-readers
            follow-service  GET     /internal/users/{id}/followees
            follow-service  GET     /internal/users/{id}/followers
            follow-service  GET     /internal/users/{id}/chunks
            follow-service  POST    /internal/users/{id}/audience
            follow-service  POST    /internal/users/{id}/pushed
            follow-service  POST    /internal/users/{id}/reads
            follow-service  POST    /internal/users/{id}/mutuals
            follow-service  POST    /internal/users/{id}/erasure
            follow-service  POST    /internal/users/{id}/erased
            """;

    /** For the holder of the operator's credential, on the management port. */
    private static final String COMMANDS = """
            *               GET     /actuator
            post-service    DELETE  /actuator/posts/{id}
            follow-service  GET     /actuator/users
            follow-service  GET     /actuator/users/{id}
            follow-service  DELETE  /actuator/users/{id}
            follow-service  GET     /actuator/pulled
            follow-service  POST    /actuator/pulled/{id}
            follow-service  DELETE  /actuator/pulled/{id}
            follow-service  GET     /actuator/threshold
            follow-service  POST    /actuator/threshold/{followers}
            follow-service  DELETE  /actuator/threshold
            fanout-worker   GET     /actuator/feeds/{id}
            fanout-worker   POST    /actuator/feeds/{id}
            fanout-worker   POST    /actuator/warmup
            fanout-worker   GET     /actuator/deadletters
            fanout-worker   POST    /actuator/deadletters
            fanout-worker   DELETE  /actuator/deadletters
            """;

    /** For anybody who can reach the port. Spring provides these. */
    private static final String OPEN = """
            *               GET     /livez
            *               GET     /readyz
            *               GET     /actuator/health
            *               GET     /actuator/health/{group}
            *               GET     /actuator/info
            *               GET     /actuator/prometheus
            """;

    private AccessTable() {}

    static Stream<Public> forUsers() {
        return rows(PUBLIC)
                .map(row -> new Public(
                        new Route(TestStack.serviceOf(row[1]), row[0], row[1]),
                        row[2],
                        row[3],
                        row[4],
                        row[5],
                        row[6],
                        row[7],
                        row[8]));
    }

    static Stream<Route> forBackends() {
        return routes(ADMIN);
    }

    static Stream<Route> forServices() {
        return routes(INTERNAL);
    }

    static Stream<Route> forOperators() {
        return routes(COMMANDS);
    }

    static Stream<Route> forAnybody() {
        return routes(OPEN);
    }

    static Stream<Route> all() {
        return Stream.of(forUsers().map(Public::route), forBackends(), forServices(), forOperators(), forAnybody())
                .flatMap(routes -> routes);
    }

    private static Stream<Route> routes(String table) {
        return rows(table)
                .flatMap(row -> Tideline.SERVICES.stream()
                        .filter(service -> row[0].equals("*") || row[0].equals(service))
                        .map(service -> new Route(service, row[1], row[2])));
    }

    private static Stream<String[]> rows(String table) {
        return table.lines().map(line -> line.split(" +", -1));
    }
}
