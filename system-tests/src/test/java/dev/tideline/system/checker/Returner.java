package dev.tideline.system.checker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tideline.system.client.Reply;
import dev.tideline.system.client.User;
import java.util.List;
import java.util.Map;

/** Somebody outside the cast, who again and again deletes her account, signs up anew, and posts. */
final class Returner {
    private final Requests requests;
    private User account;
    private int returns;
    private List<Long> posts = List.of();

    Returner(User first, Requests requests) {
        this.account = first;
        this.requests = requests;
    }

    synchronized void startAnew() {
        requests.write(account, "DELETE", "/users/me").expect(204);
        Reply profile = requests.signUpAgain(account);
        assertThat(profile.status()).as(profile.body()).isIn(200, 201);
        long id = Long.parseLong(profile.text("id"));
        assertThat(id).as("a new account").isGreaterThan(account.id());
        account = new User(id, account.handle(), account.client());

        Reply post = requests.write(account, "POST", "/posts", Map.of("text", "Back again"))
                .expect(201);
        assertThat(post.json().at("/author/id").stringValue()).as("the author").isEqualTo(Long.toString(id));
        posts = List.of(Long.parseLong(post.text("id")));
        returns++;
    }

    synchronized int returns() {
        return returns;
    }

    /** She has her last post, and nothing of her former accounts. */
    synchronized void checkAtRest() {
        assertThat(account.scroll()).as("the feed of somebody who has returned").isEqualTo(posts);
    }
}
