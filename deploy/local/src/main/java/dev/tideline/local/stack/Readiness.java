package dev.tideline.local.stack;

import dev.tideline.local.gateway.Gateway;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;

/** The probe that the gateway and the services all answer. */
final class Readiness {
    private static final int TIMEOUT_MILLIS = 5000;

    private Readiness() {}

    static boolean isReady(int port) {
        try {
            var probe = (HttpURLConnection)
                    PortBlock.url(port).resolve(Gateway.READY_PATH).toURL().openConnection(Proxy.NO_PROXY);
            probe.setConnectTimeout(TIMEOUT_MILLIS);
            probe.setReadTimeout(TIMEOUT_MILLIS);
            probe.setRequestProperty("Connection", "close");
            try {
                return probe.getResponseCode() == HttpURLConnection.HTTP_OK;
            } finally {
                probe.disconnect();
            }
        } catch (IOException e) {
            return false;
        }
    }
}
