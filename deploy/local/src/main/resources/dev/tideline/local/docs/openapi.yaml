# The public API. The gateway serves it as /openapi.json, and the system tests hold every reply to it.
#
# - An error reply has one example for each code that it can carry, named after the code.
# - A reply's schema has `additionalProperties: true` and no `enum`, so that generated clients survive additions.
# - A reply's nullable fields are not `required`, because some generators take that to mean "not null".
# - /openapi.strict.json is derived from this: there, replies are closed and `x-known-values` is an `enum`.
# - Merge with `<<` only what has no `<<` of its own: SnakeYAML can lose the inner one's keys.
openapi: 3.1.0
info:
  title: Tideline
  version: 0.3.0
  summary: Posts, follows and home feeds for a social app.
  description: |
    Every route needs a bearer token from your OpenID Connect provider. Until the first `PUT /users/me`, other routes
    answer 403 `profile_required`. A suspended user gets 403 `suspended`. Your backend sends a server key instead, and names the user in `Tideline-User`.

    - IDs are decimal strings, because they do not fit a JavaScript number. Times are RFC 3339 in UTC.
    - A reply has all of its fields, and an unset one is `null`.
    - Ignore unknown fields, skip posts of an unknown `kind`, and treat an unknown error `code` by its HTTP status.
    - Errors are `application/problem+json` (RFC 9457). After a 429 or a 503, wait for `Retry-After` and repeat.
    - The limits given here are the defaults of the server's settings.
  license: {name: Apache-2.0, identifier: Apache-2.0}
servers:
  - url: /
security:
  - bearer: []
  - {serverKey: [], actingFor: []}
tags:
  - {name: Feeds, description: Pages of posts.}
  - {name: Posts, description: "Posts, reposts and their images."}
  - {name: People, description: Profiles and accounts.}
  - {name: Relations, description: "Follows, blocks, mutes and hidden posts. Lists are newest first."}
  - {name: Backend, description: "For an app's backend, with a server key and no user."}
  - {name: Transfer, description: "What the import and export tool calls. Rows are those of its files."}

paths:
  /feed:
    get:
      tags: [Feeds]
      operationId: getFeed
      summary: Read my home feed
      description: |
        My posts and those of the people I follow, newest first.

        **To scroll**, send `next` as `before`, until it is `null`.

        **To refresh**, send the saved `newer` as `after`, and keep that `after` while you follow `next`. After the last
        page, save the first page's `newer`. Drop repeats by ID. A refresh brings no edits, removals or
        old posts of a new followee: for those, read a range again with `before` and `after`.

        **To page upwards** from a saved position, send it as `above`, and then each `previous`, until that is `null`.
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Before"
        - name: after
          in: query
          description: Only posts with a higher ID. It need not be the ID of a post.
          schema: {$ref: "#/components/schemas/Id"}
        - name: above
          in: query
          description: The posts just above this ID, still newest first. It is a 400 together with `before` or `after`.
          schema: {$ref: "#/components/schemas/Id"}
        - $ref: "#/components/parameters/Reposts"
        - $ref: "#/components/parameters/Include"
      responses:
        <<: &usual
          "400": {$ref: "#/components/responses/InvalidRequest"}
          "401": {$ref: "#/components/responses/Unauthenticated"}
          "403": {$ref: "#/components/responses/ProfileRequired"}
          "429": {$ref: "#/components/responses/RateLimited"}
          "500": {$ref: "#/components/responses/Internal"}
          "503": {$ref: "#/components/responses/Unavailable"}
        "406": &not-acceptable {$ref: "#/components/responses/NotAcceptable"}
        "200":
          description: A page. It is full unless it is the last, or more than 5,000 entries in a row were filtered out.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/FeedPage"}
              examples:
                page:
                  value:
                    posts:
                      - &post
                        id: "2247891234567890944"
                        kind: original
                        author:
                          id: "2247891000000000000"
                          handle: bob
                          display_name: Bob Marsh
                          avatar_url: null
                          data: null
                          private: false
                        text: All aboard
                        link: https://example.org/ferry
                        data: {route: 7}
                        external_id: null
                        images:
                          - url: https://cdn.example.org/images/5f0c1d9e7b3a4c62
                            content_type: image/jpeg
                            width: 1600
                            height: 1200
                            alt: A ferry at the pier
                        created_at: "2026-12-25T23:57:14.120Z"
                        edited_at: null
                        held_until: null
                        original: null
                    next: "2247891234567890944"
                    newer: "2247891230000000000"

  /feed/live:
    get:
      tags: [Feeds]
      operationId: getLiveFeed
      summary: Follow my home feed as it grows
      description: |
        A stream of server-sent events, which does not end by itself. This page cannot show it: use `curl -N`.

        | `event` | `data` | Sent for |
        |---|---|---|
        | `post` | the post | a post that has entered my feed, first those that I have missed since `after` |
        | `edit` | the post | an edit by an author whom I read, while I am connected |
        | `delete` | `{id}` | a deletion, likewise |
        | `reset` | `{}` | a gap of over 500 posts, or a change in whom I read. Load the first page again |

        Each `id` is a value like `newer`, not the post's ID. Resumed from the last one, at any replica, the stream may
        repeat a post but never misses one. A comment comes at least every 15 s. The stream ends when the token expires,
        and when the account is suspended or deleted. An eleventh stream of mine at one replica ends my oldest.
      parameters:
        - name: after
          in: query
          description: A page's `newer`, or the last `id`. Without it and `Last-Event-ID`, the stream starts now.
          schema: {$ref: "#/components/schemas/Id"}
        - name: Last-Event-ID
          in: header
          description: The last `id`. It wins over `after`.
          schema: {$ref: "#/components/schemas/Id"}
        - $ref: "#/components/parameters/Reposts"
        - $ref: "#/components/parameters/Include"
      responses:
        <<: *usual
        "200":
          description: The stream.
          content:
            text/event-stream:
              schema: {type: string}
              examples:
                delete:
                  value: |+
                    id: 2247891230000000000
                    event: delete
                    data: {"id":"2247891234567890944"}

  /feed/unread:
    get:
      tags: [Feeds]
      operationId: countUnread
      summary: Count my unread posts
      description: Counts others' posts in my home feed, up to 100.
      parameters:
        - name: after
          in: query
          description: Only posts with a higher ID, such as my position's `seen`. Without it, all count.
          schema: {$ref: "#/components/schemas/Id"}
        - $ref: "#/components/parameters/Reposts"
      responses:
        <<: *usual
        "406": *not-acceptable
        "200":
          description: The count.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Unread"}
              examples:
                unread:
                  value: {count: 12, more: false}

  /feed/ranked:
    get:
      tags: [Feeds]
      operationId: getRankedFeed
      summary: Read my ranked feed
      description: |
        Without a `cursor`, this ranks the newest 300 posts of my home feed and saves the order for 30 minutes. The
        cursor pages through that order without repeats. Deletes, blocks and unfollows still apply at once.
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
        - $ref: "#/components/parameters/Reposts"
        - $ref: "#/components/parameters/Include"
      responses:
        <<: *usual
        "406": *not-acceptable
        "200": {$ref: "#/components/responses/PostPage"}
        "410":
          description: "`cursor_expired`: the saved ranking is gone. Start again without a cursor."
          content:
            application/problem+json:
              schema: &problem {$ref: "#/components/schemas/Problem"}
              examples:
                cursor_expired: {$ref: "#/components/examples/cursor_expired"}

  /feed/authors/me:
    get:
      tags: [Feeds]
      operationId: getMyTimeline
      summary: Read my own posts
      description: Newest first, to any depth; `next` goes back as `before`.
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Before"
        - $ref: "#/components/parameters/Include"
      responses:
        <<: *usual
        "406": *not-acceptable
        "200": {$ref: "#/components/responses/PostPage"}

  /feed/authors/{id}:
    get:
      tags: [Feeds]
      operationId: getAuthorTimeline
      summary: Read one author's posts
      description: Newest first, to any depth; `next` goes back as `before`. It is empty for somebody whom I block.
      parameters:
        - $ref: "#/components/parameters/UserId"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Before"
        - $ref: "#/components/parameters/Include"
      responses:
        <<: *usual
        "406": *not-acceptable
        "200": {$ref: "#/components/responses/PostPage"}
        "403": &private {$ref: "#/components/responses/PrivateAccount"}
        "404": &no-user {$ref: "#/components/responses/NoSuchUser"}

  /posts:
    get:
      tags: [Posts]
      operationId: getPosts
      summary: Read several posts
      description: The reply is in the order asked, without those that do not exist or that I may not see.
      parameters:
        - $ref: "#/components/parameters/Ids"
        - $ref: "#/components/parameters/Include"
      responses:
        <<: *usual
        "406": *not-acceptable
        "200": &post-list
          description: The posts.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PostList"}
              examples:
                posts:
                  value: {posts: [*post]}
    post:
      tags: [Posts]
      operationId: createPost
      summary: Post or repost
      description: |
        An original needs at least one of `text`, `link`, an image and `data`. A repost has `repost_of`, and may have
        `text` and `data`. A repost of a plain repost points at the original.

        My posts beyond 20 in 10 minutes are held back from others for 10 minutes.
      parameters:
        - name: Idempotency-Key
          in: header
          description: |
            Makes the request safe to repeat. For 7 days, the same key and body give one post and the same 201, also when
            the requests race. A request that fails does not use up its key. 1 to 255 ASCII characters, such as a UUID.
          schema: {type: string, minLength: 1, maxLength: 255}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewPost"}
            examples:
              text:
                summary: Text and a link
                value: {text: All aboard, link: "https://example.org/ferry"}
              image:
                summary: An uploaded image
                value: {image_key: 9b1f6c0e2d7a4e58, image_alt: A ferry at the pier}
              backend:
                summary: From a backend, with its own ID, data and pictures
                value: {external_id: "90", data: {route: 7}, images: [{url: "https://cdn.example.org/ferry.jpg"}]}
              repost:
                summary: A plain repost
                value: {repost_of: "2247891234567890944"}
              quote:
                summary: A repost with text
                value: {repost_of: "2247891234567890944", text: See you on deck}
      responses:
        <<:
          - *usual
          - &with-body
            "406": *not-acceptable
            "413": {$ref: "#/components/responses/TooLarge"}
            "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "200":
          description: I already have a plain repost of that post, and this is it.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Post"}
              examples:
                repost: &repost
                  value:
                    id: "2247891299999999999"
                    kind: repost
                    author: {id: "2247890000000000000", handle: alice, display_name: null, avatar_url: null, data: null, private: false}
                    text: null
                    link: null
                    data: null
                    external_id: null
                    images: []
                    created_at: "2026-12-25T23:57:29.720Z"
                    edited_at: null
                    held_until: null
                    original: *post
        "201":
          description: The new post.
          headers:
            Location:
              description: The post's path.
              required: true
              schema: {type: string}
              example: /posts/2247891234567890944
          content: &a-post
            application/json:
              schema: {$ref: "#/components/schemas/Post"}
              examples:
                original: {value: *post}
                repost: *repost
        "403": *private
        "404":
          description: "`not_found`: I cannot see the post that `repost_of` names."
          content: &not-found
            application/problem+json:
              schema: *problem
              examples:
                not_found: {$ref: "#/components/examples/not_found"}
        "409":
          description: |
            `upload_incomplete`: an image's bytes have not arrived. Finish the upload and repeat.
            `external_id_taken`: another post has this `external_id`, or had it and was deleted in the last 30 days.
          content:
            application/problem+json:
              schema: *problem
              examples:
                upload_incomplete: {$ref: "#/components/examples/upload_incomplete"}
                external_id_taken: {$ref: "#/components/examples/external_id_taken"}
        "410":
          description: "`post_deleted`: this `Idempotency-Key` made a post that has been deleted since."
          content:
            application/problem+json:
              schema: *problem
              examples:
                post_deleted: {$ref: "#/components/examples/post_deleted"}
        "422":
          description: "`idempotency_mismatch`: this `Idempotency-Key` was used with another body."
          content:
            application/problem+json:
              schema: *problem
              examples:
                idempotency_mismatch: {$ref: "#/components/examples/idempotency_mismatch"}

  /posts/{id}:
    parameters:
      - $ref: "#/components/parameters/PostId"
    get:
      tags: [Posts]
      operationId: getPost
      summary: Read a post
      parameters:
        - $ref: "#/components/parameters/Include"
      responses:
        <<: *usual
        "406": *not-acceptable
        "200": {description: The post., content: *a-post}
        "404":
          description: "`not_found`: it is unknown, deleted or held back, its author is suspended or private to me, or there is a block either way."
          content: *not-found
    patch:
      tags: [Posts]
      operationId: editPost
      summary: Edit my post
      description: |
        The edit shows at once in every feed. It is a 400 if nothing would be left, if the post is a plain repost, or if a
        repost would lose its text or gain a link.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PostChanges"}
            examples:
              edit:
                summary: New text, and no link any more
                value: {text: All ashore, link: ""}
      responses:
        <<: [*usual, *with-body]
        "200": {description: The post as it is now., content: *a-post}
        "403": {$ref: "#/components/responses/NotMine"}
        "404": {description: "`not_found`: there is no such post.", content: *not-found}
    delete:
      tags: [Posts]
      operationId: deletePost
      summary: Delete my post
      responses:
        <<: *usual
        "204": {description: "It is deleted. A repeat within 30 days gets the same answer."}
        "403": {$ref: "#/components/responses/NotMine"}
        "404": {description: "`not_found`: there is no such post.", content: *not-found}

  /posts/{id}/repost:
    parameters:
      - $ref: "#/components/parameters/PostId"
    delete:
      tags: [Posts]
      operationId: undoRepost
      summary: Undo my plain repost
      description: The ID is the original's, or that of any plain repost of it.
      responses:
        <<: *usual
        "204": {description: "I have no plain repost of it, whether or not I had one."}

  /images:
    post:
      tags: [Posts]
      operationId: createUpload
      summary: Get permission to upload an image
      description: |
        Send the bytes yourself as `upload` says, without the bearer token, before `expires_at`. The store refuses any other
        type or length. Then, within 7 days, give `image_key` to a post or as `avatar_key`. That gives 400 unless the
        file's first bytes are those of a JPEG, PNG, WebP or GIF. It is served as what it is, whichever was declared.

        `bytes` counts against my quota of 2 GiB a day now, and again for each post or avatar that uses the upload.
        Over the quota, those requests get 429 until midnight UTC.

        A server without an object store answers 400 with the field code `unsupported`.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewImage"}
            examples:
              photo:
                value: {content_type: image/jpeg, bytes: 482113, width: 1600, height: 1200}
      responses:
        <<: [*usual, *with-body]
        "201":
          description: Where to send the bytes.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/UploadTicket"}
              examples:
                ticket:
                  value:
                    image_key: 9b1f6c0e2d7a4e58
                    upload:
                      method: PUT
                      url: https://s3.example.org/tideline/uploads/9b1f6c0e2d7a4e58?X-Amz-Signature=4d1c
                      headers: {Content-Type: image/jpeg}
                    expires_at: "2026-12-26T00:12:14.120Z"

  /users/me:
    get:
      tags: [People]
      operationId: getMe
      summary: Read my profile
      responses:
        <<: *usual
        "406": *not-acceptable
        "200": &me
          description: My profile.
          content: &my-profile
            application/json:
              schema: {$ref: "#/components/schemas/User"}
              examples:
                me:
                  value:
                    id: "2247890000000000000"
                    handle: alice
                    display_name: null
                    avatar_url: null
                    data: null
                    private: false
                    followers: 3
                    following: 12
                    relationship: null
    put:
      tags: [People]
      operationId: putMe
      summary: Create or replace my profile
      description: An absent `display_name` or `avatar_key` is cleared. An absent `data`, `private` or hosted avatar is kept.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewProfile"}
            examples:
              profile:
                value: {handle: alice, display_name: Alice Reed}
      responses:
        <<: [*usual, *with-body]
        "200": {description: My profile is replaced., content: *my-profile}
        "201": {description: My profile is created., content: *my-profile}
        "409": {$ref: "#/components/responses/ProfileConflict"}
    patch:
      tags: [People]
      operationId: editMe
      summary: Change my profile
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ProfileChanges"}
            examples:
              name:
                value: {display_name: Alice Reed}
              avatar:
                value: {avatar_key: 9b1f6c0e2d7a4e58}
      responses:
        <<: [*usual, *with-body]
        "200": *me
        "409": {$ref: "#/components/responses/ProfileConflict"}
    delete:
      tags: [People]
      operationId: deleteMe
      summary: Delete my account
      description: |
        My profile and posts vanish, and my data is erased in the background. I may register again, with a new ID and
        nothing inherited.
      responses:
        "204": {description: "I have no account, whether or not I had one."}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/NeedsServerKey"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /users/me/position:
    get:
      tags: [Feeds]
      operationId: getPosition
      summary: Read my place in my feed
      responses:
        <<: *usual
        "406": *not-acceptable
        "200": &position
          description: My position. Both fields are `null` until one is saved.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Position"}
              examples:
                position: &a-position
                  value: {at: "2247891230000000000", seen: "2247891234567890944"}
    put:
      tags: [Feeds]
      operationId: savePosition
      summary: Save my place in my feed
      description: An absent field is kept. For `at` the last write wins, and `null` clears it. `seen` never goes down.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/PositionChanges"}
            examples:
              position: *a-position
      responses:
        <<: [*usual, *with-body]
        "200": *position

  /users/{id}:
    get:
      tags: [People]
      operationId: getUser
      summary: Read a profile
      parameters:
        - $ref: "#/components/parameters/UserId"
      responses: &a-user
        <<: *usual
        "406": *not-acceptable
        "404": *no-user
        "200":
          description: The profile.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/User"}
              examples:
                user:
                  value: &user
                    id: "2247891000000000000"
                    handle: bob
                    display_name: Bob Marsh
                    avatar_url: https://cdn.example.org/images/c41e0a7d93b25f68
                    data: {bio: Ferry pilot}
                    private: false
                    followers: 12
                    following: 3
                    relationship: {following: true, followed_by: false, blocked: false, muted: false, requested: false, requested_by: false}

  /users:
    get:
      tags: [People]
      operationId: getUsers
      summary: Read several profiles
      description: The reply is in the order asked, without those who do not exist or who block me.
      parameters:
        - $ref: "#/components/parameters/Ids"
      responses:
        <<: *usual
        "406": *not-acceptable
        "200":
          description: The profiles.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/UserList"}
              examples:
                users:
                  value: {users: [*user]}

  /users/by-handle/{handle}:
    get:
      tags: [People]
      operationId: getUserByHandle
      summary: Find a profile by its handle
      parameters:
        - name: handle
          in: path
          required: true
          description: In any letter case, with or without a leading `@`.
          schema: {type: string}
          example: bob
      responses: *a-user

  /users/me/followers:
    get:
      tags: [Relations]
      operationId: listMyFollowers
      summary: List my followers
      parameters: &paging
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses: &my-list
        <<: *usual
        "406": *not-acceptable
        "200": &people
          description: A page of people.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/UserPage"}
              examples:
                page:
                  value: {users: [*user], next: null}

  /users/me/followers/{user_id}:
    parameters:
      - $ref: "#/components/parameters/OtherUser"
    delete:
      tags: [Relations]
      operationId: removeFollower
      summary: End somebody's follow of me
      description: It is no block. He may follow me again, or ask to if I am private.
      responses:
        <<: *usual
        "204": {description: "He does not follow me, whether or not he did."}

  /users/me/following:
    get:
      tags: [Relations]
      operationId: listMyFollowing
      summary: List whom I follow
      parameters: *paging
      responses: *my-list

  /users/{id}/followers:
    get:
      tags: [Relations]
      operationId: listFollowers
      summary: List somebody's followers
      description: People who block me are left out.
      parameters: &user-and-paging
        - $ref: "#/components/parameters/UserId"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses: &anothers-list
        <<: *usual
        "406": *not-acceptable
        "200": *people
        "403": *private
        "404": *no-user

  /users/{id}/following:
    get:
      tags: [Relations]
      operationId: listFollowing
      summary: List whom somebody follows
      description: People who block me are left out.
      parameters: *user-and-paging
      responses: *anothers-list

  /follows/{user_id}:
    parameters:
      - $ref: "#/components/parameters/OtherUser"
    put:
      tags: [Relations]
      operationId: follow
      summary: Follow somebody
      description: If his account is private and I do not follow him yet, this asks for his approval.
      responses:
        <<:
          - *usual
          - &adding
            "204": &done {description: "It is so, whether or not it was before."}
            "404": {description: "`not_found`: there is no such user.", content: *not-found}
            "409": {$ref: "#/components/responses/LimitReached"}
        "202": {description: "His account is private, and my request waits for him."}
        "403":
          description: |
            `blocked`: one of us blocks the other. `profile_required`: I have no profile yet.
            `suspended`: I am suspended. `forbidden`: the request needs a server key.
          content:
            application/problem+json:
              schema: *problem
              examples:
                blocked: {$ref: "#/components/examples/blocked"}
                forbidden: {$ref: "#/components/examples/forbidden"}
                profile_required: {$ref: "#/components/examples/profile_required"}
                suspended: {$ref: "#/components/examples/suspended"}
    delete:
      tags: [Relations]
      operationId: unfollow
      summary: Stop following somebody, or withdraw my request
      responses: &removing
        <<: *usual
        "204": *done

  /follows/requests:
    get:
      tags: [Relations]
      operationId: listFollowRequests
      summary: List who waits for my approval
      parameters: *paging
      responses: *my-list

  /follows/requests/{user_id}:
    parameters:
      - $ref: "#/components/parameters/OtherUser"
    put:
      tags: [Relations]
      operationId: acceptFollowRequest
      summary: Accept a request to follow me
      responses:
        <<: *usual
        "204": {description: "He follows me, whether or not he did before."}
        "404": {description: "`not_found`: he neither waits nor follows me.", content: *not-found}
        "409": {$ref: "#/components/responses/LimitReached"}
    delete:
      tags: [Relations]
      operationId: declineFollowRequest
      summary: Decline a request to follow me
      responses: *removing

  /blocks:
    get:
      tags: [Relations]
      operationId: listBlocks
      summary: List whom I block
      parameters: *paging
      responses: *my-list

  /blocks/{user_id}:
    parameters:
      - $ref: "#/components/parameters/OtherUser"
    put:
      tags: [Relations]
      operationId: block
      summary: Block somebody
      description: |
        It ends the follows and requests both ways and refuses new ones. Neither of us sees the other's posts. I can still read his
        profile; mine is a 404 to him.
      responses:
        <<: [*usual, *adding]
    delete:
      tags: [Relations]
      operationId: unblock
      summary: Lift a block
      responses: *removing

  /mutes:
    get:
      tags: [Relations]
      operationId: listMutes
      summary: List whom I mute
      parameters: *paging
      responses: *my-list

  /mutes/{user_id}:
    parameters:
      - $ref: "#/components/parameters/OtherUser"
    put:
      tags: [Relations]
      operationId: mute
      summary: Mute somebody
      description: It keeps the follow, and changes only my home and ranked feeds.
      responses:
        <<: [*usual, *adding]
    delete:
      tags: [Relations]
      operationId: unmute
      summary: Lift a mute
      responses: *removing

  /hidden:
    get:
      tags: [Relations]
      operationId: listHiddenPosts
      summary: List the posts that I hide
      parameters: *paging
      responses:
        <<: *usual
        "406": *not-acceptable
        "200":
          description: A page of IDs.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PostIdPage"}
              examples:
                page:
                  value: {post_ids: ["2247891234567890944"], next: null}

  /hidden/{post_id}:
    parameters:
      - name: post_id
        in: path
        required: true
        schema: {$ref: "#/components/schemas/Id"}
    put:
      tags: [Relations]
      operationId: hidePost
      summary: Hide a post
      description: |
        It changes only my home and ranked feeds. For a plain repost, send the ID of its `original`: its own ID hides
        just that one repost.
      responses:
        <<: *usual
        "204": *done
        "409": {$ref: "#/components/responses/LimitReached"}
    delete:
      tags: [Relations]
      operationId: unhidePost
      summary: Show a hidden post again
      responses: *removing

  /admin/users:
    get:
      tags: [Backend]
      operationId: findUsers
      summary: Look up users by ID, subject or handle
      description: Send one of `ids`, `subject` and `handle`. The reply is in the order asked, without those who have no account.
      security: &key-only
        - serverKey: []
      parameters:
        - &optional-ids
          name: ids
          in: query
          description: Up to 100, with commas between.
          explode: false
          schema: {type: array, items: {$ref: "#/components/schemas/Id"}}
        - name: subject
          in: query
          description: Repeat it for each user, up to 100 times.
          schema: {type: array, items: {type: string}}
        - name: handle
          in: query
          description: One handle, in any letter case.
          schema: {type: string}
      responses:
        <<: &usual-for-keys
          "400": {$ref: "#/components/responses/InvalidRequest"}
          "401": {$ref: "#/components/responses/Unauthenticated"}
          "403": {$ref: "#/components/responses/NeedsServerKey"}
          "429": {$ref: "#/components/responses/RateLimited"}
          "500": {$ref: "#/components/responses/Internal"}
          "503": {$ref: "#/components/responses/Unavailable"}
        "406": *not-acceptable
        "200":
          description: The users.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/AccountList"}
              examples:
                users:
                  value:
                    users:
                      - {<<: *user, relationship: null, subject: "4711", suspended: false}

  /admin/posts:
    get:
      tags: [Backend]
      operationId: findPosts
      summary: Look up posts by ID or by external ID
      description: Send either `ids` or `external_id`. The reply is in the order asked, and has held-back posts and those of private and suspended authors too.
      security: *key-only
      parameters:
        - *optional-ids
        - name: external_id
          in: query
          description: Repeat it for each post, up to 100 times.
          schema: {type: array, items: {type: string}}
        - $ref: "#/components/parameters/Include"
      responses:
        <<: *usual-for-keys
        "406": *not-acceptable
        "200": *post-list

  /admin/posts/{id}:
    delete:
      tags: [Backend]
      operationId: removePost
      summary: Delete anybody's post
      security: *key-only
      parameters:
        - $ref: "#/components/parameters/PostId"
      responses:
        <<: *usual-for-keys
        "204": {description: "It is deleted, as if by its author."}
        "404": {description: "`not_found`: there is no such post.", content: *not-found}

  /admin/suspensions:
    parameters:
      - name: subject
        in: query
        required: true
        description: It needs no account. Repeat it for each person, up to 100 times.
        schema: {type: array, items: {type: string}}
    put:
      tags: [Backend]
      operationId: suspend
      summary: Suspend somebody
      description: |
        To others she is as if deleted, but her handle stays taken and counts stay. She gets 403 `suspended` on every route
        but `DELETE /users/me`. The suspension outlasts her account.
      security: *key-only
      responses:
        <<: *usual-for-keys
        "204": *done
    delete:
      tags: [Backend]
      operationId: liftSuspension
      summary: Lift a suspension
      description: Everything of hers comes back.
      security: *key-only
      responses:
        <<: *usual-for-keys
        "204": *done

  /admin/users/import:
    post:
      <<: &import
        tags: [Transfer]
        description: One transaction, and safe to repeat. A row that is refused does not stop the others.
        security: *key-only
        parameters:
          - name: dry_run
            in: query
            description: Checks the rows and stores nothing.
            schema: {type: boolean, default: false}
        requestBody:
          required: true
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ImportBatch"}
              examples:
                users:
                  value: {rows: [{subject: "4711", handle: bob}]}
                follows:
                  value: {rows: [{user: "4712", target: "4711"}]}
                posts:
                  value: {rows: [{external_id: "90", author: "4711", created_at: "2025-03-01T10:00:00Z", text: Hi}]}
        responses: &imported
          "200":
            description: What became of the rows.
            content:
              application/json:
                schema: {$ref: "#/components/schemas/ImportResult"}
                examples:
                  result:
                    value:
                      added: 4998
                      existing: 1
                      refused: [{row: 17, reason: handle is taken by another user., missing: null}]
          "400": {$ref: "#/components/responses/InvalidRequest"}
          "401": {$ref: "#/components/responses/Unauthenticated"}
          "403": {$ref: "#/components/responses/NeedsServerKey"}
          "406": *not-acceptable
          "413": {$ref: "#/components/responses/TooLarge"}
          "415": {$ref: "#/components/responses/UnsupportedMediaType"}
          "429": {$ref: "#/components/responses/RateLimited"}
          "500": {$ref: "#/components/responses/Internal"}
          "503": {$ref: "#/components/responses/Unavailable"}
      operationId: importUsers
      summary: Import users

  /admin/users/export:
    get:
      <<: &export
        tags: [Transfer]
        security: *key-only
        parameters:
          - $ref: "#/components/parameters/Cursor"
          - name: subject
            in: query
            description: Only the rows about this person.
            schema: {type: string}
        responses:
          "200":
            description: A page of rows. It may be empty and still have a `next`.
            content:
              application/json:
                schema: {$ref: "#/components/schemas/ExportPage"}
                examples:
                  users:
                    value: {rows: [{subject: "4711", handle: bob}], next: null}
          "400": {$ref: "#/components/responses/InvalidRequest"}
          "401": {$ref: "#/components/responses/Unauthenticated"}
          "403": {$ref: "#/components/responses/NeedsServerKey"}
          "404": {description: "`not_found`: the subject has no account.", content: *not-found}
          "406": *not-acceptable
          "429": {$ref: "#/components/responses/RateLimited"}
          "500": {$ref: "#/components/responses/Internal"}
          "503": {$ref: "#/components/responses/Unavailable"}
      operationId: exportUsers
      summary: Export users

  /admin/follows/import:
    post:
      <<: *import
      operationId: importFollows
      summary: Import follows

  /admin/follows/export:
    get:
      <<: *export
      operationId: exportFollows
      summary: Export follows

  /admin/requests/import:
    post:
      <<: *import
      operationId: importRequests
      summary: Import follow requests

  /admin/requests/export:
    get:
      <<: *export
      operationId: exportRequests
      summary: Export follow requests

  /admin/suspensions/import:
    post:
      <<: *import
      operationId: importSuspensions
      summary: Import suspensions

  /admin/suspensions/export:
    get:
      <<: *export
      operationId: exportSuspensions
      summary: Export suspensions

  /admin/blocks/import:
    post:
      <<: *import
      operationId: importBlocks
      summary: Import blocks

  /admin/blocks/export:
    get:
      <<: *export
      operationId: exportBlocks
      summary: Export blocks

  /admin/mutes/import:
    post:
      <<: *import
      operationId: importMutes
      summary: Import mutes

  /admin/mutes/export:
    get:
      <<: *export
      operationId: exportMutes
      summary: Export mutes

  /admin/hidden/import:
    post:
      <<: *import
      operationId: importHidden
      summary: Import hidden posts

  /admin/hidden/export:
    get:
      <<: *export
      operationId: exportHidden
      summary: Export hidden posts

  /admin/positions/import:
    post:
      <<: *import
      operationId: importPositions
      summary: Import reading positions

  /admin/positions/export:
    get:
      <<: *export
      operationId: exportPositions
      summary: Export reading positions

  /admin/posts/import:
    post:
      <<: *import
      operationId: importPosts
      summary: Import posts

  /admin/posts/export:
    get:
      <<: *export
      operationId: exportPosts
      summary: Export posts

  /admin/users/import/pending:
    get:
      tags: [Transfer]
      operationId: getPendingPeople
      summary: Ask whether imported users and relations have reached the caches
      security: *key-only
      responses: &pending
        <<: *usual-for-keys
        "406": *not-acceptable
        "200":
          description: The work that is left.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Pending"}
              examples:
                done:
                  value: {pending: 0}

  /admin/posts/import/pending:
    get:
      tags: [Transfer]
      operationId: getPendingPosts
      summary: Ask whether imported posts have reached the caches
      security: *key-only
      responses: *pending

components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      bearerFormat: JWT
      description: |
        A token from the server's OpenID Connect provider. A user is a token's issuer and subject. On the local stack,
        `POST /dev/token` with `{"subject": "alice"}` gives one.
    serverKey:
      type: http
      scheme: bearer
      description: |
        One of the server's `TIDELINE_SERVER_KEYS`. It belongs on your backend, never in an app. It has no rate limits. The
        local stack keeps one in its data folder, as `secrets/server-key`.
    actingFor:
      type: apiKey
      in: header
      name: Tideline-User
      description: The subject of the user for whom a server key acts, in UTF-8 and percent-encoded.

  parameters:
    Ids:
      name: ids
      in: query
      required: true
      description: Up to 100, with commas between.
      explode: false
      schema: {type: array, items: {$ref: "#/components/schemas/Id"}}
    Limit:
      name: limit
      in: query
      description: The size of the page, up to 100.
      schema: {type: integer, format: int32, minimum: 1, default: 20}
    Before:
      name: before
      in: query
      description: Only posts with a lower ID. Send the last page's `next`.
      schema: {$ref: "#/components/schemas/Id"}
    Reposts:
      name: reposts
      in: query
      description: |
        `once` leaves out a plain repost if one of the 50 entries below it in my feed is its original, or another plain
        repost of that. `all` is the default.
      schema: {type: string}
    Include:
      name: include
      in: query
      description: "`reposts` adds that field to each post and original."
      schema: {type: string}
    Cursor:
      name: cursor
      in: query
      description: The last page's `next`, unchanged.
      schema: {type: string}
    PostId:
      name: id
      in: path
      required: true
      description: The post's ID.
      schema: {$ref: "#/components/schemas/Id"}
    UserId:
      name: id
      in: path
      required: true
      description: The user's ID.
      schema: {$ref: "#/components/schemas/Id"}
    OtherUser:
      name: user_id
      in: path
      required: true
      description: The other user's ID. My own is a 400.
      schema: {$ref: "#/components/schemas/Id"}

  headers:
    RetryAfter:
      description: The seconds to wait before repeating the request.
      required: true
      schema: {type: integer}
      example: 1

  schemas:
    Id:
      type: string
      description: A whole number below 2^63, in decimal. Later posts have higher IDs.
      pattern: "^[0-9]{1,19}$"

    Post:
      type: object
      additionalProperties: true
      required: [id, kind, author, images, created_at]
      properties:
        id: {$ref: "#/components/schemas/Id"}
        kind:
          type: string
          description: "`original` or `repost`. Skip a post of any other kind."
          x-known-values: [original, repost]
        author: {$ref: "#/components/schemas/Author"}
        text:
          type: [string, "null"]
          description: Plain text as it was sent, never markup. A plain repost has none.
        link: {type: [string, "null"]}
        data: &data
          type: [object, "null"]
          description: The app's own JSON, with every value as it was sent.
          additionalProperties: true
        external_id:
          type: [string, "null"]
          description: The app's own ID for the post.
        images:
          type: array
          items: {$ref: "#/components/schemas/Image"}
        created_at: {type: string, format: date-time}
        edited_at: {type: [string, "null"], format: date-time}
        held_until:
          type: [string, "null"]
          format: date-time
          description: For its author, while the post is held back, the time when others will see it.
        original:
          description: |
            What a repost points at, nested one level. When I may not see it, a plain repost vanishes, and one with text
            stays, with `null` here.
          anyOf:
            - $ref: "#/components/schemas/Post"
            - type: "null"
        reposts:
          $ref: "#/components/schemas/RepostCount"
          x-on-request: true

    RepostCount:
      type: object
      description: A post's plain reposts. It is there only with `include=reposts`.
      additionalProperties: true
      required: [count, mine]
      properties:
        count: {type: integer, format: int64}
        mine: {type: boolean, description: Whether one of them is mine.}

    Unread:
      type: object
      additionalProperties: true
      required: [count, more]
      properties:
        count: {type: integer, format: int32}
        more: {type: boolean, description: Whether counting stopped before the end.}

    Position:
      type: object
      additionalProperties: true
      properties: &position-fields
        at:
          type: [string, "null"]
          description: The ID of the post where I am.
        seen:
          type: [string, "null"]
          description: The ID of the newest post that I have seen.

    PositionChanges:
      type: object
      properties: *position-fields

    Author:
      type: object
      additionalProperties: true
      required: [id, handle]
      properties: &author
        id: {$ref: "#/components/schemas/Id"}
        handle: {type: string}
        display_name: {type: [string, "null"]}
        avatar_url: {type: [string, "null"]}
        data: *data
        private: {type: boolean, description: Only the user and her followers see her posts and lists.}

    Image:
      type: object
      additionalProperties: true
      required: [url, content_type]
      properties:
        url:
          type: string
          description: It needs no token and never changes, so it can be cached.
        content_type:
          type: string
          description: A hosted picture has whichever type the app's backend gave, or else `application/octet-stream`.
          x-known-values: [image/jpeg, image/png, image/webp, image/gif, application/octet-stream]
        width: &declared-size
          type: [integer, "null"]
          format: int32
          description: In pixels, as the uploader declared it.
        height: *declared-size
        alt: {type: [string, "null"]}

    FeedPage:
      type: object
      additionalProperties: true
      required: [posts, newer]
      properties:
        posts: &posts
          type: array
          items: {$ref: "#/components/schemas/Post"}
        next:
          type: [string, "null"]
          description: Goes back as `before`. It is `null` exactly when nothing older matches.
        newer:
          type: string
          description: |
            Goes back as `after` in the next refresh. It may lie below the newest post, so that a post which is delivered
            late is not missed. With `above` it is at most the page's newest post.
        previous:
          type: [string, "null"]
          description: There only with `above`, and goes back as that. It is `null` once the page reaches the top.
          x-on-request: true

    PostPage:
      type: object
      additionalProperties: true
      required: [posts]
      properties:
        posts: *posts
        next: &next
          type: [string, "null"]
          description: Asks for the following page. It is `null` on the last.

    PostList:
      type: object
      additionalProperties: true
      required: [posts]
      properties:
        posts: *posts

    User:
      type: object
      additionalProperties: true
      required: [id, handle, followers, following]
      properties:
        <<: *author
        followers: &count {type: integer, format: int64}
        following: *count
        relationship: &relationship
          description: It is `null` for myself.
          anyOf:
            - $ref: "#/components/schemas/Relationship"
            - type: "null"

    Account:
      type: object
      description: A user as the app's backend sees her.
      additionalProperties: true
      required: [id, handle, followers, following, subject, suspended]
      properties:
        <<: *author
        followers: *count
        following: *count
        relationship: *relationship
        subject: {type: string}
        suspended: {type: boolean}

    AccountList:
      type: object
      additionalProperties: true
      required: [users]
      properties:
        users:
          type: array
          items: {$ref: "#/components/schemas/Account"}

    Relationship:
      type: object
      additionalProperties: true
      required: [following, followed_by, blocked, muted]
      properties:
        following: {type: boolean, description: I follow this user.}
        followed_by: {type: boolean, description: This user follows me.}
        blocked: {type: boolean, description: I block this user.}
        muted: {type: boolean, description: I mute this user.}
        requested: {type: boolean, description: I wait for this user's approval to follow him.}
        requested_by: {type: boolean, description: This user waits for my approval.}

    UserPage:
      type: object
      additionalProperties: true
      required: [users]
      properties:
        users: &users
          type: array
          items: {$ref: "#/components/schemas/User"}
        next: *next

    UserList:
      type: object
      additionalProperties: true
      required: [users]
      properties:
        users: *users

    PostIdPage:
      type: object
      additionalProperties: true
      required: [post_ids]
      properties:
        post_ids:
          type: array
          items: {$ref: "#/components/schemas/Id"}
        next: *next

    UploadTicket:
      type: object
      additionalProperties: true
      required: [image_key, upload, expires_at]
      properties:
        image_key: {type: string}
        upload: {$ref: "#/components/schemas/Upload"}
        expires_at:
          type: string
          format: date-time
          description: It limits only the upload.

    Upload:
      type: object
      description: The request that carries the image's bytes to the object store.
      additionalProperties: true
      required: [method, url, headers]
      properties:
        method: {type: string}
        url: {type: string}
        headers:
          type: object
          description: Send each of these exactly.
          additionalProperties: {type: string}

    ImportBatch:
      type: object
      description: Up to 5,000 rows, in up to 8 MiB.
      required: [rows]
      properties:
        rows: &rows
          type: array
          items: {type: object, additionalProperties: true}

    ImportResult:
      type: object
      additionalProperties: true
      required: [added, existing, refused]
      properties:
        added: {type: integer, format: int32}
        existing: {type: integer, format: int32, description: Rows that were there already.}
        refused:
          type: array
          items: {$ref: "#/components/schemas/RefusedRow"}

    RefusedRow:
      type: object
      additionalProperties: true
      required: [row, reason]
      properties:
        row: {type: integer, format: int32, description: "Its place in the batch, from 0."}
        reason: {type: string}
        missing:
          description: Set if the row is right in itself, but names what is not in the system.
          anyOf:
            - $ref: "#/components/schemas/MissingNames"
            - type: "null"

    MissingNames:
      type: object
      additionalProperties: true
      required: [users, posts]
      properties:
        users: {type: array, items: {type: string}, description: Subjects.}
        posts: {type: array, items: {type: string}, description: External IDs.}

    ExportPage:
      type: object
      additionalProperties: true
      required: [rows]
      properties:
        rows: *rows
        next: *next

    Pending:
      type: object
      additionalProperties: true
      required: [pending]
      properties:
        pending: {type: integer, format: int64, description: A number of events. An import has ended at 0.}

    Problem:
      type: object
      additionalProperties: true
      required: [type, title, status, code, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer, format: int32}
        code:
          type: string
          description: The error's stable name. Treat an unknown one by its status.
          x-known-values:
            [invalid_request, unauthenticated, forbidden, blocked, profile_required, suspended, private_account,
             not_found, method_not_allowed,
             not_acceptable, handle_taken, external_id_taken, limit_reached, upload_incomplete, cursor_expired,
             post_deleted, too_large, unsupported_media_type, idempotency_mismatch, rate_limited, internal, unavailable]
        detail:
          type: string
          description: The cause, in English, for a developer.
        errors:
          type: [array, "null"]
          items: {$ref: "#/components/schemas/FieldError"}

    FieldError:
      type: object
      additionalProperties: true
      required: [field, code]
      properties:
        field:
          type: string
          description: The name of a field, parameter or header.
        code:
          type: string
          description: Such as `required`, `invalid`, `too_long`, `out_of_range` or `unsupported`.
          x-known-values: [required, invalid, too_long, out_of_range, unsupported]

    NewPost:
      type: object
      properties:
        <<: &content
          text:
            type: [string, "null"]
            description: |
              Up to 500 characters as a person counts them, and 16 KiB. With nothing visible in it, it counts as unset.
              NUL and unpaired surrogates are refused.
          link:
            type: [string, "null"]
            description: An `http` or `https` URL of up to 2,048 characters. Invisible characters around it are dropped. It is never fetched.
          data:
            type: [object, "null"]
            description: Any JSON object of up to 8 KiB and 50 levels. A server may allow it only with a server key.
            additionalProperties: true
        external_id:
          type: [string, "null"]
          description: Your own ID, of 1 to 255 characters and unique among all posts. Ignored without a server key.
        images:
          type: [array, "null"]
          description: Up to four, in order. `image_key` and `image_alt` are the short form for one.
          items: {$ref: "#/components/schemas/AttachedImage"}
        image_key:
          type: [string, "null"]
          description: From `POST /images`, once the upload is finished.
        image_alt:
          type: [string, "null"]
          description: Describes the image, in up to 1,500 characters. It needs `image_key`.
        repost_of:
          type: [string, "null"]
          description: The ID of the post to repost. A repost takes no link and no image.

    PostChanges:
      type: object
      description: An absent field is kept; `null` or `""` clears it.
      properties:
        <<: *content
        image_alt:
          type: [string, "null"]
          description: Describes the first image.
        image_alts:
          type: [array, "null"]
          description: Describes each image, by position.
          items: {type: [string, "null"]}

    AttachedImage:
      type: object
      description: Either an upload, by its `key`, or a picture that is hosted elsewhere, by its `url`.
      properties:
        key:
          type: [string, "null"]
          description: An `image_key` from `POST /images`, once the upload is finished.
        url:
          type: [string, "null"]
          description: An `http` or `https` URL, which is never fetched or removed. It needs a server key.
        content_type: {type: [string, "null"], description: For a hosted picture.}
        width: &hosted-size {type: [integer, "null"], format: int32, minimum: 0, description: For a hosted picture.}
        height: *hosted-size
        alt:
          type: [string, "null"]
          description: Describes the image, in up to 1,500 characters.

    NewImage:
      type: object
      required: [content_type, bytes]
      properties:
        content_type:
          type: string
          description: "`image/jpeg`, `image/png`, `image/webp` or `image/gif`."
        bytes:
          type: integer
          format: int64
          minimum: 1
          description: The file's exact length, up to 10 MiB.
        width: &size
          type: [integer, "null"]
          format: int32
          minimum: 0
          description: In pixels, or 0 if unknown. It lets readers lay a post out before its image has loaded.
        height: *size

    NewProfile:
      type: object
      required: [handle]
      properties: &profile
        handle:
          type: string
          description: 1 to 30 of `A-Z a-z 0-9 _`, unless the server has another pattern. Unique whatever the letter case.
        display_name:
          type: [string, "null"]
          description: |
            Up to 100 characters. It is stored as one trimmed line, without control characters or those that change the
            direction of text. With nothing visible in it, it counts as unset.
        avatar_key:
          type: [string, "null"]
          description: An `image_key` from `POST /images`, once the upload is finished.
        avatar_url:
          type: [string, "null"]
          description: A picture that is hosted elsewhere, instead of `avatar_key`. Ignored without a server key.
        data:
          type: [object, "null"]
          description: Any JSON object of up to 2 KiB and 50 levels. A server may allow it only with a server key.
          additionalProperties: true
        private:
          type: [boolean, "null"]
          description: Whether only those whom I approve may follow me. It is kept if it is absent or `null`.

    ProfileChanges:
      type: object
      description: An absent field is kept; `null` or `""` clears it. The handle cannot be cleared.
      properties: *profile

  responses:
    PostPage:
      description: A page of posts.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/PostPage"}
          examples:
            last:
              value: {posts: [*post], next: null}
    InvalidRequest:
      description: "`invalid_request`: `detail` names the cause, and `errors` any bad field or parameter."
      content:
        application/problem+json:
          schema: *problem
          examples:
            invalid_request: {$ref: "#/components/examples/invalid_request"}
    Unauthenticated:
      description: "`unauthenticated`: the token is missing or refused. `detail` names any claim that is missing or wrong."
      headers:
        WWW-Authenticate:
          required: true
          schema: {type: string}
          example: Bearer
      content:
        application/problem+json:
          schema: *problem
          examples:
            unauthenticated: {$ref: "#/components/examples/unauthenticated"}
    ProfileRequired:
      description: "`profile_required`: I have no profile yet. `suspended`: I am suspended. `forbidden`: the request needs a server key."
      content:
        application/problem+json:
          schema: *problem
          examples:
            forbidden: {$ref: "#/components/examples/forbidden"}
            profile_required: {$ref: "#/components/examples/profile_required"}
            suspended: {$ref: "#/components/examples/suspended"}
    NeedsServerKey:
      description: "`forbidden`: the request needs a server key, and came with a user's token."
      content:
        application/problem+json:
          schema: *problem
          examples:
            forbidden: {$ref: "#/components/examples/forbidden"}
    NotMine:
      description: |
        `forbidden`: the post is another's, or the request needs a server key. `profile_required`: I have no profile yet.
        `suspended`: I am suspended.
      content:
        application/problem+json:
          schema: *problem
          examples:
            forbidden: {$ref: "#/components/examples/forbidden"}
            profile_required: {$ref: "#/components/examples/profile_required"}
            suspended: {$ref: "#/components/examples/suspended"}
    PrivateAccount:
      description: |
        `private_account`: this is only for his followers, or it would repost him. `profile_required`: I have no profile
        yet. `suspended`: I am suspended. `forbidden`: the request needs a server key.
      content:
        application/problem+json:
          schema: *problem
          examples:
            private_account: {$ref: "#/components/examples/private_account"}
            forbidden: {$ref: "#/components/examples/forbidden"}
            profile_required: {$ref: "#/components/examples/profile_required"}
            suspended: {$ref: "#/components/examples/suspended"}
    NoSuchUser:
      description: "`not_found`: there is no such user, or the user blocks me or is suspended."
      content: *not-found
    NotAcceptable:
      description: "`not_acceptable`: `Accept` does not allow JSON."
      content:
        application/problem+json:
          schema: *problem
          examples:
            not_acceptable: {$ref: "#/components/examples/not_acceptable"}
    ProfileConflict:
      description: "`handle_taken`: it is another's. `upload_incomplete`: the avatar's bytes have not arrived."
      content:
        application/problem+json:
          schema: *problem
          examples:
            handle_taken: {$ref: "#/components/examples/handle_taken"}
            upload_incomplete: {$ref: "#/components/examples/upload_incomplete"}
    LimitReached:
      description: "`limit_reached`: the user has 10,000 of these already."
      content:
        application/problem+json:
          schema: *problem
          examples:
            limit_reached: {$ref: "#/components/examples/limit_reached"}
    TooLarge:
      description: "`too_large`: the body is over 64 KiB, or an import's over 8 MiB."
      content:
        application/problem+json:
          schema: *problem
          examples:
            too_large: {$ref: "#/components/examples/too_large"}
    UnsupportedMediaType:
      description: "`unsupported_media_type`: the body is not `application/json`."
      content:
        application/problem+json:
          schema: *problem
          examples:
            unsupported_media_type: {$ref: "#/components/examples/unsupported_media_type"}
    RateLimited:
      description: "`rate_limited`: I am over 600 reads or 300 writes a minute or my daily quota of image bytes, or the service is overloaded. Nothing was done."
      headers:
        Retry-After: {$ref: "#/components/headers/RetryAfter"}
      content:
        application/problem+json:
          schema: *problem
          examples:
            rate_limited: {$ref: "#/components/examples/rate_limited"}
    Internal:
      description: "`internal`: a fault of the server. No input causes it."
      content:
        application/problem+json:
          schema: *problem
          examples:
            internal: {$ref: "#/components/examples/internal"}
    Unavailable:
      description: "`unavailable`: a part is down. A write may or may not have happened, so repeat it."
      headers:
        Retry-After: {$ref: "#/components/headers/RetryAfter"}
      content:
        application/problem+json:
          schema: *problem
          examples:
            unavailable: {$ref: "#/components/examples/unavailable"}

  examples:
    invalid_request:
      value:
        type: about:blank
        title: Bad Request
        status: 400
        code: invalid_request
        detail: limit must be a whole number from 1 to 100.
        errors: [{field: limit, code: out_of_range}]
    unauthenticated:
      value:
        type: about:blank
        title: Unauthorized
        status: 401
        code: unauthenticated
        detail: The token is refused. The claim aud must hold tideline.
        errors: null
    forbidden:
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: forbidden
        detail: Only its author may change a post.
        errors: null
    blocked:
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: blocked
        detail: One of you blocks the other.
        errors: null
    profile_required:
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: profile_required
        detail: Create a profile with PUT /users/me first.
        errors: null
    suspended:
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: suspended
        detail: This user is suspended. She can only delete her account.
        errors: null
    private_account:
      value:
        type: about:blank
        title: Forbidden
        status: 403
        code: private_account
        detail: This account is private. Only its followers can see this.
        errors: null
    not_found:
      value:
        type: about:blank
        title: Not Found
        status: 404
        code: not_found
        detail: There is nothing with this ID.
        errors: null
    not_acceptable:
      value:
        type: about:blank
        title: Not Acceptable
        status: 406
        code: not_acceptable
        detail: The Accept header must allow application/json.
        errors: null
    handle_taken:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: handle_taken
        detail: Somebody else has this handle.
        errors: null
    external_id_taken:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: external_id_taken
        detail: Another post has this external_id.
        errors: null
    limit_reached:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: limit_reached
        detail: You may have at most 10000 follows.
        errors: null
    upload_incomplete:
      value:
        type: about:blank
        title: Conflict
        status: 409
        code: upload_incomplete
        detail: The image has not been uploaded yet.
        errors: null
    cursor_expired:
      value:
        type: about:blank
        title: Gone
        status: 410
        code: cursor_expired
        detail: This ranking is gone. Start again without a cursor.
        errors: null
    post_deleted:
      value:
        type: about:blank
        title: Gone
        status: 410
        code: post_deleted
        detail: The post that this key made has been deleted.
        errors: null
    too_large:
      value:
        type: about:blank
        title: Content Too Large
        status: 413
        code: too_large
        detail: The body must be at most 65536 bytes.
        errors: null
    unsupported_media_type:
      value:
        type: about:blank
        title: Unsupported Media Type
        status: 415
        code: unsupported_media_type
        detail: "Send the body with Content-Type: application/json."
        errors: null
    idempotency_mismatch:
      value:
        type: about:blank
        title: Unprocessable Content
        status: 422
        code: idempotency_mismatch
        detail: This key was used with another body.
        errors: null
    rate_limited:
      value:
        type: about:blank
        title: Too Many Requests
        status: 429
        code: rate_limited
        detail: You have sent too many requests. Try again shortly.
        errors: null
    internal:
      value:
        type: about:blank
        title: Internal Server Error
        status: 500
        code: internal
        detail: The server failed. Its log has the cause.
        errors: null
    unavailable:
      value:
        type: about:blank
        title: Service Unavailable
        status: 503
        code: unavailable
        detail: The database is unavailable. Try again shortly.
        errors: null
