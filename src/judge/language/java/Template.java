import java.io.*;
import java.util.*;

public class Main {
    static final BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    static StringTokenizer words = new StringTokenizer("");

    static String next() throws IOException {
        while (!words.hasMoreTokens()) words = new StringTokenizer(input.readLine());
        return words.nextToken();
    }

    public static void main(String[] args) throws IOException {
        PrintWriter out = new PrintWriter(new BufferedOutputStream(System.out));
        long n = Long.parseLong(next());

        out.println("not solved yet for n = " + n);
        out.flush();
    }
}
