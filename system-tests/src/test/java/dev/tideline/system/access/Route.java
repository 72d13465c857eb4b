package dev.tideline.system.access;

/**
 * One method and path of one service.
 *
 * @param path a template, such as {@code /posts/{id}}
 */
record Route(String service, String method, String path) {
    /** Without the names and patterns of its variables. */
    String shape() {
        return service + " " + method + " " + path.replaceAll("\\{[^}]*}", "{}");
    }

    @Override
    public String toString() {
        return method + " " + path + " of " + service;
    }
}
