//! The timings that cannot be taken of a whole process: one document's neighbours, a key's frame and a screen's answer.

#[path = "../tests/support/terminal.rs"]
pub mod terminal;

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use portable_pty::CommandBuilder;
use terminal::Terminal;
use tfidf::{Preset, TfIdf};
use walkdir::WalkDir;

#[cfg(not(feature = "python"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

struct Script {
    screen: &'static str,
    /// The keys that open the screen.
    opening: &'static str,
    /// The keys that are then pressed three times over.
    keys: &'static str,
}

const SCRIPTS: [Script; 13] = [
    Script {
        screen: "Browse",
        opening: "1",
        keys: "jjjGkkgnnnt\tjjj\tjj\tjG\tT",
    },
    Script {
        screen: "Filter and sort",
        opening: "1",
        keys: "/wh\x7f\x7f\rsjsjSsssg",
    },
    Script {
        screen: "Norms",
        opening: "2",
        keys: "jjjGkg]\tjj\x1b[Ztv]vvT",
    },
    Script {
        screen: "Pair",
        opening: "3",
        keys: "jjn]]nn\t\t\tjj\tj\tg[",
    },
    Script {
        screen: "Vocabulary",
        opening: "4",
        keys: "jjjGkgsjssss\tjG\tj\tiI",
    },
    Script {
        screen: "Contexts and trend",
        opening: "4f\"of the\"\r",
        keys: "vjjGkgvjjVV",
    },
    Script {
        screen: "Matrix",
        opening: "5",
        keys: "jjllGkgmmmmhhn",
    },
    Script {
        screen: "Heat map",
        opening: "5v",
        keys: "jjllGkghhn][",
    },
    Script {
        screen: "Groups",
        opening: "6",
        keys: "vjvjvjvjvj+-n",
    },
    Script {
        screen: "Learn",
        opening: "7",
        keys: "ljljlnlljlljlllhhhhhhhhhh",
    },
    Script {
        screen: "Map",
        opening: "8",
        keys: "jjllhk++jl--",
    },
    Script {
        screen: "Find",
        opening: "1f",
        keys: "salt water\x7f\x7f\x15",
    },
    Script {
        screen: "Explain",
        opening: "\r1e",
        keys: "]]n[tT",
    },
];

/// An answer that comes from the background.
struct SlowAnswer {
    name: &'static str,
    /// The keys that lead to it. What each starts is waited for, and not timed.
    approach: &'static str,
    keys: &'static str,
    /// What the screen then shows, which proves that the keys did as meant.
    proof: &'static str,
}

/// For a table with the columns id, label, stars and day.
const SLOW_ANSWERS: [SlowAnswer; 9] = [
    SlowAnswer {
        name: "Regrouping by a column of dates",
        approach: "cjjj",
        keys: "\r",
        proof: "groups by day",
    },
    SlowAnswer {
        name: "Norms",
        approach: "",
        keys: "2",
        proof: "as long as a typical document",
    },
    SlowAnswer {
        name: "Vocabulary, on its commonest term",
        approach: "4",
        keys: "g",
        proof: "hits in",
    },
    SlowAnswer {
        name: "Every hit of \"of the\", with its collocates",
        approach: "4f",
        keys: "\"of the\"\r",
        proof: "hits in",
    },
    SlowAnswer {
        name: "The predictions for 20 groups",
        approach: "6v",
        keys: "v",
        proof: "[Predictions]",
    },
    SlowAnswer {
        name: "Predictions by the linear SVM",
        approach: "6vv",
        keys: "m",
        proof: "Linear: predicted right",
    },
    SlowAnswer {
        name: "Topics",
        approach: "6vv",
        keys: "v",
        proof: "[Topics]",
    },
    SlowAnswer {
        name: "Near-duplicates",
        approach: "6:duplicates",
        keys: "\r",
        proof: "[Duplicates]",
    },
    SlowAnswer {
        name: "The map, until the last document is placed",
        approach: "",
        keys: "8",
        proof: "Outliers",
    },
];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments
        .iter()
        .map(String::as_str)
        .collect::<Vec<&str>>()
        .as_slice()
    {
        ["neighbours", corpus] => neighbours(corpus),
        ["frames", binary, corpus] => frames(binary, corpus),
        ["answers", binary, corpus] => answers(binary, corpus),
        _ => bail!("usage: probe neighbours CORPUS, or probe frames|answers BINARY CORPUS"),
    }
}

/// Each file of a folder, or each line of a file.
fn read_texts(corpus: &str) -> Result<Vec<String>> {
    if std::path::Path::new(corpus).is_file() {
        let text = std::fs::read_to_string(corpus)?;
        return Ok(text.lines().map(String::from).collect());
    }
    let mut texts = Vec::new();
    for entry in WalkDir::new(corpus).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            texts.push(String::from_utf8_lossy(&std::fs::read(entry.path())?).into_owned());
        }
    }
    Ok(texts)
}

fn neighbours(corpus: &str) -> Result<()> {
    const QUERIES: usize = 200;
    const WARM_UP_QUERIES: usize = 5;
    let model = TfIdf::new(read_texts(corpus)?, Preset::Sklearn)?;
    // The first queries make the posting lists, as the peer transposes its matrix before its clock starts.
    for _ in 0..WARM_UP_QUERIES {
        black_box(model.neighbours(1, 10)?);
    }
    let start = Instant::now();
    for query in 0..QUERIES {
        black_box(model.neighbours(query * model.documents() / QUERIES, 10)?);
    }
    println!("{}", start.elapsed().as_secs_f64());
    Ok(())
}

fn open_explorer(binary: &str, corpus: &str) -> Result<Terminal> {
    let mut command = CommandBuilder::new(std::fs::canonicalize(binary)?);
    command.arg(std::fs::canonicalize(corpus)?);
    let mut terminal = Terminal::start(command, (160, 45))?;
    terminal.wait_for("[1 Browse]")?;
    Ok(terminal)
}

fn answers(binary: &str, corpus: &str) -> Result<()> {
    const ROUNDS: usize = 3;
    println!("| Answer | Time |\n| --- | ---: |");
    for answer in SLOW_ANSWERS {
        let mut times = Vec::new();
        for _ in 0..ROUNDS {
            let mut terminal = open_explorer(binary, corpus)?;
            for key in answer.approach.chars() {
                terminal.press(&key.to_string())?;
                time_until_idle(&mut terminal)?;
            }
            terminal.press(answer.keys)?;
            times.push(time_until_idle(&mut terminal)?);
            terminal.wait_for(answer.proof)?;
        }
        times.sort();
        println!(
            "| {} | {:.1} s |",
            answer.name,
            times[ROUNDS / 2].as_secs_f64()
        );
    }
    Ok(())
}

/// The time from now until the program stops using the processor.
fn time_until_idle(terminal: &mut Terminal) -> Result<Duration> {
    const STEP: Duration = Duration::from_millis(10);
    const QUIET: Duration = Duration::from_millis(300);
    let process = terminal.child.process_id().context("it has ended")?;
    let start = Instant::now();
    let mut last_busy = start;
    let mut last_ticks = 0;
    while last_busy.elapsed() < QUIET {
        terminal.read(STEP);
        let ticks = processor_ticks(process)?;
        if ticks != last_ticks {
            last_ticks = ticks;
            last_busy = Instant::now();
        }
    }
    Ok(last_busy - start)
}

/// A process's user and system time, which Linux gives as the 14th and 15th of its figures.
fn processor_ticks(process: u32) -> Result<u64> {
    let figures = std::fs::read_to_string(format!("/proc/{process}/stat"))?;
    let mut ticks = 0;
    for figure in figures.split(' ').skip(13).take(2) {
        ticks += figure.parse::<u64>()?;
    }
    Ok(ticks)
}

fn frames(binary: &str, corpus: &str) -> Result<()> {
    let mut terminal = open_explorer(binary, corpus)?;
    println!("| Screen | Keys | Median | 95th percentile |\n| --- | ---: | ---: | ---: |");
    for Script {
        screen,
        opening,
        keys,
    } in SCRIPTS
    {
        let script = keys.replace("\x1b[Z", "\u{e000}").repeat(3);
        let keys = opening
            .chars()
            .chain(script.chars())
            .map(|key| key.to_string().replace('\u{e000}', "\x1b[Z"));
        let mut times: Vec<Duration> = keys
            .map(|key| frame_time(&mut terminal, &key))
            .collect::<Result<_>>()?;
        times.sort();
        let at =
            |percent: usize| times[(times.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1e3;
        println!(
            "| {screen} | {} | {:.1} ms | {:.1} ms |",
            times.len(),
            at(50),
            at(95)
        );
    }
    Ok(())
}

/// Every frame ends by hiding or showing the cursor. Keys come ten a second, so jobs are often still running.
fn frame_time(terminal: &mut Terminal, key: &str) -> Result<Duration> {
    let pause = Instant::now() + Duration::from_millis(100);
    while pause
        .checked_duration_since(Instant::now())
        .and_then(|left| terminal.read(left))
        .is_some()
    {}
    let start = Instant::now();
    terminal.press(key)?;
    while !terminal
        .read(Duration::from_secs(10))
        .context("no frame came")?
        .windows(5)
        .any(|bytes| bytes == b"\x1b[?25")
    {}
    Ok(start.elapsed())
}
