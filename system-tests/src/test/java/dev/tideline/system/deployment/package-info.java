/** What an operator is given: the launcher's archive, docker-compose.yml, the Helm chart, alerts and the dashboard. */
@NullMarked
package dev.tideline.system.deployment;

import org.jspecify.annotations.NullMarked;
