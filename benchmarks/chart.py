"""Draws peers.json: `python -m benchmarks.chart > docs/images/peers.svg`."""

import json
from pathlib import Path

PANELS = [
    ("Saturated: rounds per CPU second", "more", "saturated", "rounds_per_cpu_s"),
    ("Paced: rounds per CPU second", "more", "paced", "rounds_per_cpu_s"),
    ("Paced: p99 from bet to broadcast, ms", "less", "paced", "p99_ms"),
    ("Paced: memory for each socket, KB", "less", "paced", "rss_kb_per_socket"),
]
NAMES = {
    "gamehouse": "Game House (on disk)",
    "colyseus": "Colyseus, events",
    "colyseus-state": "Colyseus, state patches",
    "boardgame": "boardgame.io",
}

results = json.loads(Path(__file__).with_name("peers.json").read_text())
print(
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 880 330" font-family="sans-serif" font-size="13">'
)
print('<rect width="880" height="330" fill="#fff"/>')
for index, (title, better, mode, figure) in enumerate(PANELS):
    left, top = 16 + index % 2 * 440, 28 + index // 2 * 160
    values = {server: figures[figure] for server, figures in results[mode].items()}
    print(f'<text x="{left}" y="{top}"><tspan font-weight="bold">{title}</tspan> ({better} is better)</text>')
    for row, (server, value) in enumerate(values.items()):
        y, width = top + 14 + row * 27, 205 * value / max(values.values())
        colour = "#17805c" if server == "gamehouse" else "#a9b0b8"
        print(f'<text x="{left}" y="{y + 14}">{NAMES[server]}</text>')
        print(f'<rect x="{left + 160}" y="{y}" width="{width:.0f}" height="19" fill="{colour}"/>')
        print(f'<text x="{left + 166 + width:.0f}" y="{y + 14}">{value:,.0f}</text>')
print("</svg>")
