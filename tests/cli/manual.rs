//! Completions and manual pages.

use crate::support::{Sandbox, ninefold};

#[test]
fn every_shell_learns_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = ninefold(&format!("completions {shell}"), "").exits(0).stdout;
        assert!(script.contains("dedupe") && script.contains("puzzle-column"), "{shell}");
    }
    ninefold("completions csh", "").exits(2).says("bash");
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_commands_options_and_values() {
    let sandbox = Sandbox::new().with("script", ninefold("completions bash", "").exits(0).stdout);
    let ask = r#"source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                 _ninefold ninefold "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}""#;
    for (typed, offered) in
        [("val", "validate"), ("solve --ke", "--keep"), ("solve -f j", "jsonl json")]
    {
        let mut bash = std::process::Command::new("bash");
        bash.args(["-c", ask]).arg(sandbox.path("script")).arg("ninefold").args(typed.split(' '));
        assert_eq!(String::from_utf8(bash.output().unwrap().stdout).unwrap().trim(), offered);
    }
}

#[test]
fn every_command_has_a_page_that_the_first_names() {
    let sandbox = Sandbox::new();
    sandbox.run("man --all man1").exits(0);
    let first = ninefold("man", "").exits(0).stdout;
    assert_eq!(sandbox.read("man1/ninefold.1"), first);

    let help = ninefold("--help", "").exits(0).stdout;
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> = names.filter(|name| !["", "help"].contains(name)).collect();
    assert!(names.len() > 10);
    for name in names {
        assert!(first.contains(&format!(r"ninefold\-{name}(1)")), "{name}");
        let page = ninefold(&format!("man {name}"), "").exits(0).stdout;
        assert!(page.contains(&format!(".TH NINEFOLD-{} 1", name.to_uppercase())), "{name}");
        assert!(page.is_ascii(), "{name}");
        assert_eq!(sandbox.read(&format!("man1/ninefold-{name}.1")), page);
    }
    assert!(sandbox.read("man1/ninefold-solve.1").contains(r"\-\-puzzle\-column"));
    ninefold("man slove", "").exits(2).says("choose from solve");
}

#[test]
fn the_help_says_what_each_format_holds() {
    let help = ninefold("solve --help", "").exits(0).stdout;
    assert!(help.contains("- csv:") && help.contains("- golf:") && !help.contains("- pdf:"));
}
