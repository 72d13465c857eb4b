package dev.tideline.follows.relations;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * How many relations one user may have.
 *
 * @param relations the most follows of one user, and likewise follow requests, blocks, mutes and hidden posts
 */
@ConfigurationProperties("tideline.limits")
record RelationLimits(@DefaultValue("10000") int relations) {
    RelationLimits {
        Assert.isTrue(relations > 0, "TIDELINE_LIMITS_RELATIONS must be at least 1");
    }

    /** Such as "10000 hidden posts". */
    String inWords(Relation relation) {
        return relations + " " + relation.table().replace('_', ' ');
    }
}
