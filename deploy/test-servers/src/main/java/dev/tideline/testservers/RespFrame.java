package dev.tideline.testservers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * One whole command, reply or push of Redis's protocol.
 *
 * @param text its bytes, each as one character
 * @param strings the strings in it, which for a command are its words
 */
record RespFrame(String text, List<String> strings) {

    static RespFrame read(InputStream in) throws IOException {
        StringBuilder text = new StringBuilder();
        List<String> strings = new ArrayList<>();
        for (int valuesLeft = 1; valuesLeft > 0; valuesLeft--) {
            String line = readLine(in);
            text.append(line);
            switch (line.charAt(0)) {
                case '*', '>', '~' -> valuesLeft += Math.max(0, lengthIn(line));
                case '%' -> valuesLeft += 2 * lengthIn(line);
                case '$', '=' -> {
                    if (lengthIn(line) >= 0) {
                        String string = new String(in.readNBytes(lengthIn(line)), ISO_8859_1);
                        strings.add(string);
                        text.append(string).append(readLine(in));
                    }
                }
                default -> {} // The line is the whole value.
            }
        }
        return new RespFrame(text.toString(), strings);
    }

    boolean isPush() {
        return text.startsWith(">");
    }

    private static int lengthIn(String line) {
        return Integer.parseInt(line.substring(1).strip());
    }

    private static String readLine(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = 0; next != '\n'; line.append((char) next)) {
            next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
        }
        return line.toString();
    }
}
