use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const CASES: [&str; 5] = ["a", "b", "c", "d", "e"];

fn names(cases: &str) -> Vec<String> {
    cases.split(' ').map(str::to_owned).collect()
}

fn marks(each: &[Mark]) -> Marks {
    CASES.iter().map(|case| case.to_string()).zip(each.iter().copied()).collect()
}

#[test]
fn each_way_to_combine_gives_its_points() {
    let marks = marks(&[Mark::Full, Mark::Share(0.5), Mark::Share(0.25)]);
    for (combine, expected) in [
        (Combine::Sum, 35.0),
        (Combine::Mean, 35.0),
        (Combine::Min, 15.0),
        (Combine::Max, 60.0),
        (Combine::AllOrNothing, 0.0),
    ] {
        let score = Group::worth("", 60.0, combine, &names("a b c")).score(&marks);
        assert_eq!((score.points, score.most), (expected, 60.0), "{combine:?}");
    }
}

#[test]
fn equal_shares_add_up_to_the_whole() {
    for count in 1..200 {
        let cases: Vec<_> = (0..count).map(|case| case.to_string()).collect();
        let marks = cases.iter().map(|case| (case.clone(), Mark::Full)).collect();
        assert_eq!(Group::worth("", 100.0, Combine::Sum, &cases).score(&marks).points, 100.0);
    }
}

#[test]
fn a_failure_ends_its_subtask_and_those_that_need_it() {
    let subtask = |name, cases, needs: &[&str]| Group {
        needs: needs.iter().map(|name| name.to_string()).collect(),
        ..Group::worth(name, 25.0, Combine::Min, &names(cases))
    };
    let problem = Group::sum_of(vec![
        subtask("1", "a b", &[]),
        subtask("2", "c", &["1"]),
        subtask("3", "d", &["2"]),
        subtask("4", "e", &[]),
    ]);
    let so_far = marks(&[Mark::Failed]);
    assert_eq!(
        CASES.map(|case| problem.can_change(case, &so_far)),
        [false, false, false, false, true]
    );

    let score =
        problem.score(&marks(&[Mark::Failed, Mark::Full, Mark::Full, Mark::Full, Mark::Full]));
    assert_eq!(score.points, 25.0);
    assert_eq!(score.groups[2].reason.as_deref(), Some("it needs 1"));
}

fn any_mark() -> impl Strategy<Value = Mark> {
    prop::sample::select(vec![Mark::Full, Mark::Full, Mark::Share(0.5), Mark::Failed])
}

fn any_case() -> impl Strategy<Value = Member> {
    let if_failed = prop::sample::select(vec![0.0, 0.0, 0.0, 0.0, 2.0, -3.0]);
    (prop::sample::select(&CASES[..]), 0..4, if_failed).prop_map(|(case, points, if_failed)| {
        Member::Case(Stake { case: case.to_owned(), points: f64::from(points * 10), if_failed })
    })
}

/// Kattis's legacy format has graders, and the others have dependencies. None has both.
fn any_group(
    member: impl Strategy<Value = Member>,
    has_graders: bool,
) -> impl Strategy<Value = Group> {
    let mut ways = vec![Combine::Sum, Combine::Mean, Combine::Min, Combine::Max];
    ways.extend((!has_graders).then_some(Combine::AllOrNothing));
    let accepts = prop::sample::select(vec![Accepts::IfAll, Accepts::IfAny, Accepts::Always]);
    let grader = (accepts, any::<bool>(), any::<bool>()).prop_map(|(accepts, stops, voids)| {
        Grader { accepts, stops_at_rejection: stops, rejection_voids: voids }
    });
    let members = prop::collection::vec(member, 1..4);
    let needs = prop::collection::vec("[1-3]", 0..2);
    ("[1-3]", prop::sample::select(ways), members, grader, needs).prop_map(
        move |(name, combine, members, grader, needs)| match has_graders {
            true => Group { grader, ..Group::new(name, combine, members) },
            false => Group { needs, ..Group::new(name, combine, members) },
        },
    )
}

fn any_problem() -> impl Strategy<Value = Group> {
    any::<bool>().prop_flat_map(|has_graders| {
        let subtask = any_group(any_case(), has_graders).prop_map(Member::Group);
        any_group(prop_oneof![3 => subtask, 1 => any_case()], has_graders)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn skipping_cases_gives_the_same_points_as_running_all(
        problem in any_problem(),
        each in prop::collection::vec(any_mark(), CASES.len()),
        order in Just(CASES.to_vec()).prop_shuffle(),
    ) {
        let all = marks(&each);
        let mut judged = Marks::new();
        for case in order {
            if problem.can_change(case, &judged) {
                judged.insert(case.to_owned(), all[case]);
            }
        }
        prop_assert_eq!(problem.score(&judged).points, problem.score(&all).points);
    }
}
