package dev.loadjob.bench;

import java.util.List;
import java.util.Locale;

/** A bar for each case: how many times as fast the loader is as its chief peer. */
final class Chart {
    private static final int LABEL_WIDTH = 210;
    private static final int PLOT_WIDTH = 400;
    private static final int WIDTH = 860;
    private static final int TOP = 44;
    private static final int ROW_HEIGHT = 22;

    private Chart() {}

    record Bar(String name, String peer, double times) {}

    static String svg(List<Bar> bars) {
        double scale = PLOT_WIDTH
                / Math.max(1, bars.stream().mapToDouble(Bar::times).max().orElse(1));
        int bottom = TOP + ROW_HEIGHT * bars.size();
        var svg = new StringBuilder(String.format(Locale.ROOT, """
                <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">
                <rect width="100%%" height="100%%" fill="white"/>
                <text x="12" y="24" font-weight="bold">Speed of loadjob run against its peer (the line is the peer)</text>
                """, WIDTH, bottom + 12));
        int y = TOP;
        for (Bar bar : bars) {
            double length = bar.times * scale;
            svg.append(String.format(
                    Locale.ROOT,
                    """
                    <text x="%d" y="%d" text-anchor="end">%s</text>
                    <rect x="%d" y="%d" width="%.0f" height="16" fill="#336791"/>
                    <text x="%.0f" y="%d">%.1fx <tspan fill="#666">%s</tspan></text>
                    """,
                    LABEL_WIDTH - 8,
                    y + 13,
                    bar.name,
                    LABEL_WIDTH,
                    y,
                    length,
                    LABEL_WIDTH + Math.max(length, scale) + 6,
                    y + 13,
                    bar.times,
                    bar.peer));
            y += ROW_HEIGHT;
        }
        return svg.append(String.format(Locale.ROOT, """
                <path d="M%.0f %d V%d" stroke="#d9730d" stroke-width="2"/>
                </svg>
                """, LABEL_WIDTH + scale, TOP - 6, bottom))
                .toString();
    }
}
