//! Runs the transcripts, whose notation README.md explains.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::path;

const PROGRAM: &str = env!("CARGO_BIN_EXE_ninefold");

fn is_like(pattern: &str, text: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == text };
    text.strip_prefix(start).is_some_and(|text| {
        (0..=text.len()).filter_map(|at| text.get(at..)).any(|end| is_like(rest, end))
    })
}

/// Whether `found` has all that `wanted` has. Objects may have further keys.
fn has_value(wanted: &Value, found: &Value) -> bool {
    match (wanted, found) {
        (Value::String(any), _) if any == "?" => true,
        (Value::String(any), _) if any == "*" => {
            !found.is_null() && found != "" && !found.as_array().is_some_and(Vec::is_empty)
        }
        (Value::Object(wanted), Value::Object(found)) => wanted
            .iter()
            .all(|(key, wanted)| found.get(key).is_some_and(|found| has_value(wanted, found))),
        (Value::Array(wanted), Value::Array(found)) => {
            wanted.len() == found.len() && wanted.iter().zip(found).all(|(a, b)| has_value(a, b))
        }
        _ => wanted == found,
    }
}

fn has_line(wanted: &str, found: &str) -> bool {
    if !wanted.starts_with('{') {
        return is_like(wanted, found);
    }
    let wanted = serde_json::from_str(wanted).unwrap();
    serde_json::from_str(found).is_ok_and(|found| has_value(&wanted, &found))
}

/// Whether the wanted columns are there, in order. Others may be, unless the columns were `chosen`.
fn has_table(wanted: &str, found: &str, chosen: bool) -> bool {
    let rows = |text: &str| {
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        reader.records().collect::<Result<Vec<_>, _>>()
    };
    let (wanted, Ok(found)) = (rows(wanted).unwrap(), rows(found)) else { return false };
    if wanted.len() != found.len() || chosen && wanted[0] != found[0] {
        return false;
    }
    let mut names = found[0].iter().enumerate();
    wanted[0].iter().enumerate().all(|(column, name)| {
        names.find(|&(_, other)| other == name).is_some_and(|(place, _)| {
            wanted.iter().zip(&found).all(|(a, b)| has_value(&a[column].into(), &b[place].into()))
        })
    })
}

fn has_output(wanted: &[&str], bytes: &[u8], chosen: bool) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let found: Vec<_> = text.trim_end().lines().collect();
    let Some(first) = wanted.first() else { return bytes.is_empty() };
    if let Some(start) = first.strip_prefix("bytes ") {
        bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>().starts_with(start)
    } else if first.starts_with("~ ") {
        wanted.iter().all(|wanted| found.iter().any(|line| has_line(&wanted[2..], line)))
    } else if first.starts_with('{') && wanted.len() == 1 {
        // Totals may take any number of lines.
        has_line(first, &text)
    } else if first.starts_with(|c: char| c.is_ascii_lowercase()) && !first.contains(' ') {
        has_table(&wanted.join("\n"), &text, chosen)
    } else {
        wanted.len() == found.len() && wanted.iter().zip(found).all(|(a, b)| has_line(a, b))
    }
}

/// Runs one command, and says what is not as promised.
fn check(case: &str, folder: &Path) -> Result<(), String> {
    let (line, rest) = case.split_once('\n').unwrap_or((case, ""));
    let (arguments, input) = match line.split_once(" < ") {
        Some((arguments, name)) => (arguments, File::open(folder.join(name)).unwrap().into()),
        None => (line, Stdio::null()),
    };
    let mut status = 0;
    let mut sections = vec![("stdout", Vec::new())];
    for line in rest.lines().filter(|line| !line.starts_with("//")) {
        if let Some(number) = line.strip_prefix("exit ") {
            status = number.parse().unwrap();
        } else if let Some(name) = line.strip_prefix("> ") {
            sections.push((name, Vec::new()));
        } else {
            sections.last_mut().unwrap().1.push(line);
        }
    }

    // Totals that an earlier command left must not pass for this one's.
    fs::remove_file(folder.join("totals.json")).ok();
    let mut command = Command::new(PROGRAM);
    let run = command.args(arguments.split(' ')).current_dir(folder).stdin(input).output().unwrap();
    if run.status.code() != Some(status) {
        let messages = String::from_utf8_lossy(&run.stderr);
        return Err(format!("$ {line}\nexpected exit {status}, found {}\n{messages}", run.status));
    }
    for (name, mut wanted) in sections {
        while wanted.last() == Some(&"") {
            wanted.pop();
        }
        let found = match name {
            "stdout" if status == 2 => continue,
            "stdout" => run.stdout.clone(),
            "stderr" => run.stderr.clone(),
            _ => {
                fs::read(folder.join(name)).map_err(|error| format!("$ {line}\n{name}: {error}"))?
            }
        };
        if !has_output(&wanted, &found, arguments.contains("--columns")) {
            let (wanted, found) = (wanted.join("\n"), String::from_utf8_lossy(&found));
            return Err(format!("$ {line}\nexpected in {name}:\n{wanted}\nfound:\n{found}"));
        }
    }
    Ok(())
}

fn failures(transcript: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    for file in ["inputs", "written"].iter().flat_map(|name| fs::read_dir(path(name)).unwrap()) {
        let file = file.unwrap();
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let cases: Vec<_> = transcript.split("\n$ ").skip(1).collect();
    assert!(!cases.is_empty());
    cases.iter().filter_map(|case| check(case, folder.path()).err()).collect()
}

fn run(name: &str) {
    let failures = failures(&fs::read_to_string(path(name)).unwrap());
    assert!(failures.is_empty(), "{name}:\n\n{}", failures.join("\n\n"));
}

#[test]
fn commands() {
    run("commands.txt");
}

#[test]
fn seeds() {
    run("seeds.txt");
}

#[test]
fn formats() {
    run("formats.txt");
}

#[test]
#[cfg(feature = "parquet")]
fn parquet() {
    run("parquet.txt");
}

#[test]
#[cfg(feature = "print")]
fn print() {
    run("print.txt");
}

#[test]
#[cfg(target_os = "linux")]
fn a_closed_pipe_is_no_failure_and_an_interrupt_is_130() {
    use std::io::{self, Read};
    use std::os::unix::process::ExitStatusExt;

    let start = || {
        // Whatever runs the tests may be ignoring SIGINT.
        let mut command = Command::new("env");
        command.args(["--default-signal=INT", PROGRAM, "enumerate", &".".repeat(81), "--limit=0"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut output = child.stdout.take().unwrap();
        output.read_exact(&mut [0; 100]).unwrap();
        (child, output)
    };
    let (mut child, output) = start();
    drop(output);
    assert_eq!(child.wait().unwrap().code(), Some(0));

    let (mut child, output) = start();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    io::copy(&mut output.take(1 << 30), &mut io::sink()).unwrap();
    let status = child.wait().unwrap();
    assert_eq!(status.code().or(status.signal().map(|signal| 128 + signal)), Some(130));
}

#[test]
fn the_runner_allows_additions_and_nothing_else() {
    let allowed = [
        "solve one.txt\nline,clues\n1,34",
        "solve one.txt -f jsonl\n{\"clues\":34,\"note\":\"?\"}",
    ];
    let broken = [
        "solve one.txt\nexit 1\nline\n1",
        "solve one.txt",
        "solve one.txt\nline,clues\n1,35",
        "solve one.txt\nclues,line\n34,1",
        "solve one.txt\nline,missing\n1,?",
        "solve one.txt\nline,note\n1,*",
        "solve table.csv\nline\n2",
        "solve one.txt --columns line,clues\nline\n1",
        "solve one.txt -f jsonl\n{\"clues\":\"34\"}",
        "solve one.txt -f jsonl\n{\"missing\":\"?\"}",
        "solve table.csv -f jsonl\n{\"line\":2}",
        "hint one.txt -f jsonl\n{\"placements\":[]}",
        "solve one.txt -f line\n1*",
        "solve one.txt -f line\n~ 1*",
        "solve one.txt -f line\nbytes 1f8b",
        "solve one.txt -f line\n*\n> missing.txt",
    ];
    for case in allowed.iter().chain(&broken) {
        let fails = !failures(&format!("\n$ {case}")).is_empty();
        assert_eq!(fails, broken.contains(case), "{case}");
    }
}
