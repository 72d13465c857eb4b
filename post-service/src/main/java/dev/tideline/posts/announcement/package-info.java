/** How far posts have got on their way to Kafka: this service's part of the watermark. */
@NullMarked
package dev.tideline.posts.announcement;

import org.jspecify.annotations.NullMarked;
