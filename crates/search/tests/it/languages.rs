use super::*;

fn mixed() -> Vec<Document> {
    notes([
        "The boats were running aground in the harbour.",
        "Las mareas vivas siguen a la luna llena, según la investigación.",
        "Żółte łodzie stoją w porcie.",
        "Οι παλίρροιες ακολουθούν τη σελήνη.",
        "Весенние приливы следуют за полной луной.",
        "大潮出现在满月之后的两天。",
        "図書館でコンピュータの本を読みます。",
        "서울에서 바다를 연구합니다.",
        "น้ำขึ้นน้ำลงเกิดจากดวงจันทร์",
        "يَتْبَعُ المَدُّ القَمَرَ",
        "समुद्र में लहरें उठती हैं।",
    ])
}

#[test]
fn every_language_is_found_whatever_the_collection_is_in() {
    let queries = [
        "boat run",
        "marea investigacion",
        "zolte lodzie",
        "ΠΑΛΙΡΡΟΙΑ",
        "весенний прилив",
        "满月",
        "ｺﾝﾋﾟｭｰﾀ",
        "서울 바다",
        "ดวงจันทร์",
        "قمر",
        "लहर",
    ];
    for language in ["en", "es", "ru", "zh", "unknown"] {
        for (place, query) in queries.into_iter().enumerate() {
            assert_eq!(found(language, &mixed(), query), [place], "{query} in {language}");
        }
    }
}

#[test]
fn english_inflects_in_a_spanish_collection() {
    let results = search("es", &mixed(), &Query::new("run"));
    assert_eq!((highlighted(&results), results.hits[0].coverage), (vec!["running"], 1.0));
}

#[test]
fn a_german_word_finds_its_compounds() {
    let documents = notes(["Das Stromnetz fiel aus.", "Die Netze sind zerrissen.", "Ein Gesetz gilt."]);
    assert_eq!(found("de", &documents, "Netz"), [1, 0]);
    assert!(found("en", &notes(["Peptides fold."]), "tides").is_empty());
}

#[test]
fn a_shared_chinese_character_is_no_hit_unless_it_is_the_word() {
    let documents = notes(["孩子在公园里玩。", "我家的猫喜欢睡觉。"]);
    assert!(found("zh", &documents, "量子力学是什么？").is_empty());
    assert_eq!(found("zh", &documents, "猫"), [1]);
    assert_eq!(found("zh", &documents, "什么是猫？"), [1]);
}

#[test]
fn a_chinese_word_is_highlighted_whole() {
    let results = search("zh", &notes(["我们用GPU训练神经网络模型。"]), &Query::new("神经网络"));
    assert_eq!((highlighted(&results), results.hits[0].coverage), (vec!["神经网络"], 1.0));
}
