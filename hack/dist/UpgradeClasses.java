import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;

/** Gives the Java 5 classes of the jars in its arguments stack maps, without which the AOT cache leaves a class out. */
public class UpgradeClasses {
    private static final ClassTransform TO_JAVA_7 = ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
            .andThen((builder, element) -> builder.with(
                    element instanceof ClassFileVersion ? ClassFileVersion.of(ClassFile.JAVA_7_VERSION, 0) : element));

    public static void main(String[] jars) throws Exception {
        for (String jar : jars) {
            upgrade(Path.of(jar));
        }
    }

    private static void upgrade(Path jar) throws Exception {
        try (var classes = new URLClassLoader(new URL[] {jar.toUri().toURL()});
                var zip = FileSystems.newFileSystem(jar);
                var entries = Files.walk(zip.getPath("/"))) {
            var format = ClassFile.of(
                    ClassFile.ClassHierarchyResolverOption.of(ClassHierarchyResolver.ofClassLoading(classes)));
            for (Path entry : entries.filter(it -> it.toString().endsWith(".class")).toList()) {
                ClassModel old = format.parse(entry);
                if (old.majorVersion() < ClassFile.JAVA_6_VERSION) {
                    Files.write(entry, format.transformClass(old, TO_JAVA_7));
                }
            }
        }
    }
}
