//! `bench`. These check what it reports, never how fast anything is.

use ninefold::Backend;
use serde_json::Value;

use crate::support::*;

/// It changes whenever the search does. Such a change must be meant.
const SIGNATURE: &str = "ed4b47c7420333b1\n";

fn bench(sandbox: &Sandbox, arguments: &str, peers: &[&str]) -> (Run, Vec<Value>) {
    let mut command = sandbox.command(&format!("bench -f jsonl -n 40 --repeats 2 {arguments}"));
    command.args(peers.iter().flat_map(|peer| ["--peer", peer]));
    let run = Run::from(command.output().unwrap());
    let objects = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    (run, objects)
}

#[cfg(unix)]
fn note(entrant: &Value) -> &str {
    entrant["note"].as_str().unwrap_or_default()
}

#[test]
fn every_back_end_has_the_signature() {
    for backend in Backend::available() {
        let run = ninefold(&format!("bench --signature --backend {backend}"), "").exits(0);
        assert_eq!(run.stdout, SIGNATURE, "{backend}");
    }
    assert_ne!(ninefold("bench --signature --seed 2", "").exits(0).stdout, SIGNATURE);
}

#[test]
fn it_scales_over_threads_and_back_ends() {
    let (run, objects) = bench(&Sandbox::new(), "--workload easy,hardest -j 3", &[]);
    run.exits(0);
    let (easy, hardest) = objects.split_at(objects.len() / 2);
    let entrant = |it: &Value| {
        format!("{} {} {}", it["measured"], it["backend"], it["threads"]).replace('"', "")
    };
    let best = Backend::best();
    let mut expected: Vec<_> =
        (1..=3).map(|threads| format!("solving alone {best} {threads}")).collect();
    expected
        .extend(Backend::available().skip(1).map(|backend| format!("solving alone {backend} 1")));
    expected.push(format!("end to end {best} 1"));
    assert_eq!(easy.iter().map(entrant).collect::<Vec<_>>(), expected);
    assert!(objects.iter().all(|it| it["checked"] == true && it["goal"] == "uniqueness"));
    assert_eq!(easy[0]["share_without_guess"], 1.0);
    assert!(hardest[0]["guesses_per_puzzle"].as_f64().unwrap() > 20.0);
}

#[test]
fn the_table_says_what_was_measured() {
    let sandbox = Sandbox::new().with("mine.txt", format!("{PUZZLE}\n{UNSOLVABLE}\nrubbish\n"));
    let run = sandbox.run("bench mine.txt --first -n 10 --repeats 1").exits(1).says("mine.txt:3: ");
    for words in ["first solution", "mine.txt: 10 puzzles", "solving alone", "end to end", "p99"] {
        assert!(run.stdout.contains(words), "{words} is not in {}", run.stdout);
    }
}

#[cfg(unix)]
#[test]
fn a_peer_that_fails_is_not_fast() {
    let solve = format!("{} solve -q -f line", env!("CARGO_BIN_EXE_ninefold"));
    let peers = [
        &*format!("right={solve} {{}}"),
        &format!("piped={solve}"),
        "<timed>=echo 2.5 us/puzzle",
        "crash=echo no licence >&2; exit 3",
        "hang=sleep 60 | cat",
        &format!("lazy={solve} {{}} | sed 1d"),
    ];
    let sandbox = Sandbox::new();
    let (run, objects) = bench(&sandbox, "--workload typical --timeout 2 --plot race.svg", &peers);
    run.exits(1);
    let [right, piped, timed, crash, hang, lazy] = objects.last_chunk().unwrap();
    for good in [right, piped] {
        assert!(good["checked"] == true && good["ratio"].is_f64(), "{good}");
        assert_eq!(note(good), "its verdicts on uniqueness are unchecked");
    }
    assert!(timed["measured"] == "own timing" && timed["checked"] == false);
    assert_eq!(timed["puzzles_per_second"].as_f64().unwrap().round(), 400_000.0);
    assert!(right["start_up_millis"].is_f64() && timed["start_up_millis"].is_null());
    assert_eq!(right["puzzles_per_turn"].as_u64().unwrap() % 40, 0);
    for (failed, cause) in [
        (crash, "exit status: 3, no licence"),
        (hang, "timed out after 2 s"),
        (lazy, "no solution for puzzle 1, "),
    ] {
        assert_eq!(failed["status"], "failed");
        assert!(note(failed).starts_with(cause), "{failed}");
        assert!(failed["puzzles_per_second"].is_null() && failed["ratio"].is_null());
    }
    let plot = sandbox.read("race.svg");
    assert_eq!((plot.matches("<rect class").count(), plot.matches(">failed<").count()), (4, 3));
    assert!(plot.contains("&lt;timed&gt;") && plot.contains("on uniqueness are unchecked"));
    assert!(plot.matches(" *<").count() == 1 && plot.contains("* Its answers are unchecked"));
}

#[cfg(unix)]
#[test]
fn a_peer_is_checked_at_its_first_solutions_too() {
    let right = format!("right={} solve -q --first -f line", env!("CARGO_BIN_EXE_ninefold"));
    let peers = [&*right, &format!("{right} | tr 12 21")];
    let (run, objects) = bench(&Sandbox::new(), "--workload easy --first", &peers);
    run.exits(1);
    let [right, wrong] = objects.last_chunk().unwrap();
    assert!(right["checked"] == true && right["note"].is_null());
    assert!(note(wrong).starts_with("a wrong solution for puzzle 1, "), "{wrong}");
}

#[cfg(unix)]
#[test]
fn every_printed_solution_must_obey_the_rules() {
    let solve = format!("{} solve -q -f line", env!("CARGO_BIN_EXE_ninefold"));
    let peers = [
        &*format!("reversed={solve} | sort"),
        &format!("another={} enumerate -q --limit 2 -f line; true", env!("CARGO_BIN_EXE_ninefold")),
        "ones=sed 's/./1/g'",
        &format!("third={solve} | sed '3y/12/21/'"),
        &format!("lazy={solve} | head -n 5"),
    ];
    for workload in ["multiple", "sparse"] {
        let arguments = format!("--workload {workload} -j 1 --backend {}", Backend::best());
        let (run, objects) = bench(&Sandbox::new(), &arguments, &peers);
        run.exits(1);
        let [reversed, another, ones, third, lazy] = objects.last_chunk().unwrap();
        assert!(reversed["checked"] == true && another["checked"] == true, "{reversed} {another}");
        assert!(note(ones).starts_with("a wrong solution for puzzle 1, "), "{ones}");
        assert!(note(third).starts_with("a wrong solution for puzzle 3, "), "{third}");
        assert!(note(lazy).starts_with("no solution for puzzle 6, "), "{lazy}");
    }
}

#[test]
fn the_name_of_the_output_chooses_its_format() {
    let sandbox = Sandbox::new();
    let run = |name| {
        sandbox.run(&format!(
            "bench --workload easy -n 9 --repeats 1 -j 1 --backend portable -o {name}"
        ))
    };
    for (name, start) in [
        ("a.csv", "workload,solver,measured,"),
        ("a.json", "[\n{\"workload\":\"easy\","),
        ("a.txt", "ninefold "),
    ] {
        run(name).exits(0);
        assert!(sandbox.read(name).starts_with(start), "{name}");
    }
    run("a.xlsx").exits(2).says("cannot write .xlsx files");
}

#[cfg(unix)]
#[test]
fn a_peers_own_time_is_read_whole_or_not_at_all() {
    let peers = ["small=echo time:2.5e-1 us/puzzle", "grouped=echo 1,002.5 us/puzzle"];
    let (_, objects) = bench(&Sandbox::new(), "--workload easy", &peers);
    let [small, grouped] = objects.last_chunk().unwrap();
    assert_eq!(small["puzzles_per_second"].as_f64().unwrap().round(), 4e6);
    assert_eq!(grouped["measured"], "end to end");
}

#[cfg(unix)]
#[test]
fn the_shell_expands_nothing_in_the_path_of_the_puzzles() {
    let sandbox = Sandbox::new();
    let folder = sandbox.path(r#"a $HOME `b` $(c) * 'd' "e" \f"#);
    std::fs::create_dir(&folder).unwrap();
    let mut command =
        sandbox.command("bench --workload easy -n 9 --repeats 1 -j 1 --backend portable");
    for path in ["{}", r#""{}""#, "'{}'"] {
        command.args(["--peer", &format!("peer=test -s {path} && echo 9999 us/puzzle")]);
    }
    let run = Run::from(command.env("TMPDIR", folder).output().unwrap()).exits(0);
    assert_eq!(run.stdout.matches("own timing").count(), 3, "{}", run.stdout);
}

#[test]
fn bad_usage_is_refused() {
    ninefold("bench --peer tdoku", "").exits(2).says("NAME=COMMAND");
    ninefold("bench --plot race.png", "").exits(2).says(".svg");
    ninefold("bench --timeout 0", "").exits(2).says("above 0");
}

#[test]
fn the_panels_of_a_plot_have_room_for_the_most_bars() {
    let sandbox = Sandbox::new().with("small.txt", "12.4...2.1..4..1").with("classic.txt", PUZZLE);
    let height = |inputs: &str| {
        sandbox.run(&format!("bench {inputs} -n 9 --repeats 1 -j 1 --plot a.svg")).exits(0);
        sandbox.read("a.svg").lines().next().unwrap().to_owned()
    };
    assert_eq!(height("small.txt classic.txt"), height("classic.txt small.txt"));
}
